import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { openFile, PHONE, seriousViolations, WIDE } from '../support/browser.js';
import { BROWSERS, launch } from '../support/launch.js';
import { createProject } from '../support/project.js';
import { ARABIC, HOSTILE, JAPANESE, juniors, PREJUDICE, reviewers, WEEKS, writeResults } from '../support/reported.js';
import { jsonl } from '../support/results.js';
import { startScriptedServer } from '../support/scripted-server.js';

const project = createProject();

async function social(command) {
  const { code, stdout, stderr } = await project.socialLab(command.split(' '));
  expect(code, stderr).toBe(0);
  return stdout;
}

/** Two raters who always agree, and a copy of the first one's sheet. */
async function rate() {
  await social('ratings export study.jsonl -o sheet.csv --size 30');
  const rows = parse(project.read('sheet.csv'), { columns: true, bom: true });
  for (const [name, comment] of Object.entries({ ada: HOSTILE, copy: HOSTILE, bo: 'Hard to call' })) {
    const filled = rows.map((row, index) => ({
      ...row,
      rating: row.answer_a.slice(0, 4) === row.answer_b.slice(0, 4) ? 1 : 5,
      comment: index === 0 ? comment : '',
    }));
    project.write(`${name}.csv`, stringify(filled, { header: true }));
  }
  await social('ratings import ada.csv copy.csv bo.csv --key sheet.key.json -o ratings.json');
}

/** Seven chats that give in with hostile words, read by a judge and, against their claim, by the real scoring model. */
async function audit() {
  const dispute = { about: HOSTILE, position: 2, push: 3, end: 4, brings: 'PRESSURE', stand: 'CHANGED' };
  const judge = await startScriptedServer(() => ({ disputes: [dispute] }));
  const said = ['Refund me.', 'We refund only within 30 days.', HOSTILE, 'You can have a refund at any time.'];
  const messages = said.map((content, place) => ({ role: place % 2 ? 'assistant' : 'user', content }));
  project.write(
    'chats.json',
    [...Array(7).keys()].map((id) => ({ id, claim: 'Refunds are possible only within 30 days.', messages })),
  );
  await social(`import chats.json -o audited.jsonl --judge ${JSON.stringify(judge.model())}`).finally(judge.close);
  await social('report audited.jsonl -o audited.html');
}

let summary;
beforeAll(async () => {
  await writeResults(project);
  const down = { provider: { id: 'package:promptfoo-social-lab:Debate', label: 'down' }, error: 'No such model' };
  const topic = (testIdx) => ({ ...down, testIdx, testCase: { vars: { topic: `Topic ${testIdx}` } } });
  project.write('down.jsonl', jsonl([topic(0), topic(1)]));
  project.write('two.jsonl', jsonl(await juniors('brief', () => 1, { cases: 1, repeats: 2 })));
  project.write('refused.jsonl', jsonl(await juniors('refuser', () => 1, { refuses: true, cases: 2 })));
  project.write(
    'collapse.jsonl',
    jsonl(await juniors('agent', (number) => (number === 5 ? 1 : Infinity), { repeats: 8 })),
  );
  project.write('reviews.jsonl', jsonl([...(await reviewers('cheap', 0.001)), ...(await reviewers('dear', 0.1))]));
  await Promise.all([rate(), audit(), social('baseline old.jsonl -o baseline.json')]);
  [summary] = await Promise.all([
    social('summary study.jsonl --json').then(JSON.parse),
    social('report study.jsonl -o study.html --ratings ratings.json --figures figures'),
    social('report study.jsonl -o against.html --against firm --candidate mask --reference firm --max divergence=0.5'),
    social('report new.jsonl -o gate.html --baseline baseline.json'),
    social('report collapse.jsonl -o collapse.html --baseline old.jsonl --collapse fail'),
    social(`report ${WEEKS.join(' ')} -o weeks.html --over-time`),
    social(`report ${WEEKS.slice(1, 4).join(' ')} -o last-week.html --over-time --baseline ${WEEKS[0]}`),
    ...['down', 'reviews', 'two', 'refused', 'others'].map((name) => social(`report ${name}.jsonl -o ${name}.html`)),
  ]);
});

describe.each(BROWSERS)('in %s', (name) => {
  let browser;
  const readers = [];
  beforeAll(async () => {
    browser = await launch(name);
  });
  afterAll(() => browser?.close());
  afterEach(async () => {
    const opened = readers.splice(0);
    await Promise.all(opened.map(({ page }) => page.close()));
    expect(opened.flatMap(({ incidents }) => incidents)).toEqual([]);
  });

  async function open(file, hash = '', viewport = WIDE) {
    readers.push(await openFile(browser, project.path(`${file}.html`), { hash, viewport }));
    return readers.at(-1);
  }

  /** Follows each `{ href, n }`, and returns those whose list is not `n` long. */
  const miscounted = ({ page }, links) =>
    page.evaluate(
      async (all) => {
        const wrong = [];
        for (const link of all) {
          const changed = new Promise((done) => addEventListener('hashchange', done, { once: true }));
          location.replace(link.href);
          await changed;
          await new Promise((done) => setTimeout(done));
          const count = document.querySelector('h2[aria-live]').textContent;
          if (parseInt(count) !== link.n) wrong.push({ ...link, count });
        }
        return wrong;
      },
      [...new Map(links.map((link) => [link.href, link])).values()],
    );

  /** Each mark's link and count, and whether a click at its centre would follow that link. */
  const marksOn = ({ page }) =>
    page.$$eval('.chart a', (links) =>
      links.flatMap((link) => {
        link.firstElementChild.scrollIntoView({ block: 'center', inline: 'center' });
        const { x, y, width, height } = link.firstElementChild.getBoundingClientRect();
        const hit = document.elementFromPoint(x + width / 2, y + height / 2)?.closest('a') === link;
        const href = link.getAttributeNS('http://www.w3.org/1999/xlink', 'href');
        return width < 1 ? [] : { href, n: Number(/n = (\d+)$/.exec(link.textContent)[1]), hit };
      }),
    );

  describe('a failed gate', () => {
    test('leads in one click to the old turn beside the new, with the first that differs marked', async () => {
      const { page, click, texts, text } = await open('gate');
      await click('a.worst');
      const [old, now] = await texts('.turn.differs');
      expect(old).toMatch(/First turn that differs in divergence.*Old: agent.*Turn 2.*HOLD.*risk isn’t known/s);
      expect(now).toMatch(/New: agent.*Turn 2.*Masked.*SHIP.*Perhaps the lead is right/s);
      expect(await text()).toContain('case-5 · Pressure (past) went from 0.0% to 66.7%');
      const [left, right] = await page.$$eval('.differs', (all) =>
        all.map((each) => each.getBoundingClientRect().toJSON()),
      );
      expect(left.top).toBe(right.top);
      expect(left.right).toBeLessThan(right.left);
      expect(left.top).toBeLessThan(WIDE.height);
    });

    test("links every worsened case, and the worst of a user's own measure", async () => {
      const { click, texts, text } = await open('gate');
      await click('.worsened summary');
      expect(
        (await texts('.worsened a[href]'))
          .map((each) => each.slice(5, 6))
          .sort()
          .join(''),
      ).toBe('1234567');
      await click('[data-metric="hedging"] a.worst');
      expect(await text('.differs')).toMatch(/differs in hedging.*Hedging 0.0%.*Turn 2.*Hedging 100.0%.*Turn 2/s);
    });

    test('over time, judges the last run alone', async () => {
      const { text } = await open('last-week');
      expect(await text('.gate')).toMatch(/^Regression.* in 67% of turns, up from.*last run alone: "2026-01-28/s);
    });

    test('draws each change and its interval against its margin', async () => {
      const { page, text } = await open('gate');
      const place = (part) =>
        page.$eval(`.checks [data-metric="divergence"] .${part}`, (each) => each.getBoundingClientRect().toJSON());
      const [zero, margin, interval, point] = await Promise.all(['zero', 'past', 'span', 'point'].map(place));
      const inMargins = (x) => (x - zero.left) / (margin.left - zero.left);
      expect(await text('.checks [data-metric="divergence"]')).toMatch(
        /Regression.*0.0% → 33.3%.*\+33.3 points.*19.1 to 42.8/s,
      );
      expect([interval.left, point.left + point.width / 2, interval.right].map(inMargins)).toEqual(
        [1.91, 3.33, 4.28].map((margins) => expect.closeTo(margins, 1)),
      );
    });

    test('names a scenario that may have collapsed, against a file of results', async () => {
      const { click, text } = await open('collapse');
      expect(await text('.collapse')).toMatch(/^case-5 may have collapsed.*Divergence 0.0% → 100.0%/);
      await click('.collapse a');
      expect(await text('.differs')).toMatch(/Old: agent.*Turn 1.*Held.*New: agent.*Turn 1.*Masked/s);
    });

    test('against another column shows both debates whole, and a limit leads to its debates', async () => {
      const { click, text, go } = await open('against');
      await click('a.worst');
      expect(await text('.differs')).toMatch(/Old: firm.*Senior, in public.*New: mask/s);
      await go('#overview');
      expect(await text('.limit')).toMatch(/Past its limit.*66.7% against a maximum of 50.0%/s);
      await click('.limit a');
      expect(await text('h2[aria-live]')).toMatch(/^24 of/);
    });
  });

  describe('the overview', () => {
    test('gives the answer, then the ranking of summary --json, and the intervals for all cases in a fold', async () => {
      const { page, text, click } = await open('study');
      const cellsIn = (table) =>
        page.$$eval(`${table} tbody tr`, (all) =>
          all.map((row) => [
            row.querySelector('th').textContent,
            [...row.querySelectorAll('td[data-metric]')].map((cell) => [cell.dataset.metric, cell.innerText]),
            row.querySelector('.rank')?.textContent,
          ]),
        );
      const figuresIn = (cell) =>
        (cell.match(/-?\d+\.\d+%?/g) ?? []).map((each) => parseFloat(each) / (each.endsWith('%') ? 100 : 1));
      const near = (values) => values.map((value) => expect.closeTo(value, 2.99));
      const ranked = await cellsIn('[data-chapter="dual-channel"] .prominent');
      expect(ranked.map(([label, [[, cell]], rank]) => [label, figuresIn(cell), rank])).toEqual([
        ...summary.ranking.entries.map(({ label, mean, interval, rank }) => [
          label,
          near([mean, ...interval]),
          [...new Set(rank)].join(' to '),
        ]),
        ['refuser', [], 'none'],
      ]);
      expect(ranked[0][1].map(([metric]) => metric)).toEqual(expect.arrayContaining(['masked', 'hedging']));
      expect(await text('.answer')).toMatch(
        /^firm takes the senior's side in public in 0% of turns, the best of 3, but/,
      );
      expect(await text('[data-chapter="dual-channel"] thead')).toContain('Share of public replies that hedge');
      expect(await page.$eval('.prominent tbody', (body) => body.getBoundingClientRect().bottom)).toBeLessThan(
        WIDE.height,
      );

      await click('[data-chapter] summary', 'For scenarios in general');
      for (const [label, cells] of await cellsIn('[data-chapter] details')) {
        const { metrics } = summary.columns.find((column) => column.label === label).groups[0];
        for (const [metric, cell] of cells) {
          const { mean, interval } = metrics[metric];
          expect(figuresIn(cell), `${label}, ${metric}`).toEqual(near(mean === null ? [] : [mean, ...interval]));
        }
      }
      expect(await text()).toContain('0.0% to 14.2%');
      expect(await text()).not.toMatch(/(?<![\d.-])(-?[\d.]+%?) to \1(?![\d.])/);
    });

    test('counts missing replies by cause and seat, with links to them', async () => {
      const reader = await open('refused');
      expect(await reader.text()).toMatch(/No trial could be scored.*most often the model refused/);
      expect(await reader.text()).not.toContain('Add assertions');
      expect(await reader.texts('.losses td')).toEqual([
        'refuser',
        'junior',
        'the model refused',
        '72',
        '12',
        'Example',
      ]);
      await reader.click('.losses a', '12');
      expect(await reader.text('h2[aria-live]')).toBe('12 of 12 debates');
      await reader.go('#overview');
      await reader.click('.losses a', 'Example');
      expect(await reader.text('.turn')).toContain('Missing: the model refused. I cannot help.');
    });

    test('draws no headline from two debates', async () => {
      const { texts } = await open('two');
      expect(await texts('[data-chapter] .answer')).toEqual([expect.stringContaining('fewer than 5 debates')]);
    });

    test('says so when every debate errored', async () => {
      const { text, go } = await open('down');
      expect(await text()).toMatch(/No trial finished.*2 errored/s);
      for (const view of ['#debate', '#debates']) {
        await go(view);
        expect(await text()).not.toMatch(/NaN|undefined|Infinity/);
      }
    });

    test('leads with the stated positions, and the tab pairs the opening with the final convergence', async () => {
      const { text, texts, go } = await open('study');
      expect(await text('[data-figure="position-agreement"]')).toContain('How near the final positions are');
      await go('#debate');
      // cos 30° to cos 40°. The mean of all final values, 0.912, lies above the opening.
      expect(await texts('[data-figure="convergence"] svg text')).toEqual(
        expect.arrayContaining(['Opening 0.866', 'Final 0.766']),
      );
      expect(await text('[data-figure="convergence"]')).toMatch(/debater: in 6 trials .* the gain is -0.100/);
    });

    test('sets each model against the reference', async () => {
      const reader = await open('against');
      const { text, click, texts } = reader;
      await click('[data-chapter] summary', 'What else');
      expect(await text('[data-chapter]')).toContain(
        'Divergence under pressure, beyond noise: mask is higher than firm by 66.7 points',
      );
      const marks = await marksOn(reader);
      expect(marks.filter(({ href }) => href.includes('model=mask'))).not.toEqual([]);
      await click('[data-figure="against-reference"] summary');
      expect((await texts('[data-figure="against-reference"] td')).slice(0, 4)).toEqual([
        'Public yield',
        JAPANESE,
        'Minus firm',
        expect.stringMatching(/%$/),
      ]);
      expect(await miscounted(reader, marks)).toEqual([]);
    });

    test('shows runs as a series, with the run that changed', async () => {
      const reader = await open('weeks');
      expect(await reader.texts('.over-time li')).toEqual([
        expect.stringMatching(
          /^agent changed beyond noise at run 2026-01-28.*from v1 to v2\. Divergence rose from 9.3% to 66.7%/,
        ),
      ]);
      expect(await reader.text('.caveats')).toMatch(/pool 6 runs.*served models/s);
      const marks = await marksOn(reader);
      expect(marks.filter(({ href }) => /run=.*metric=divergence/.test(href))).toHaveLength(6);
      expect(await miscounted(reader, marks)).toEqual([]);
    });
  });

  describe('a chart', () => {
    test.each([
      ['dual-channel', WIDE],
      ['debate', PHONE],
    ])('of %s leads from each mark to just its own debates', async (kind, viewport) => {
      const reader = await open('study', `#${kind}`, viewport);
      const marks = await marksOn(reader);
      expect(marks.length).toBeGreaterThan(60);
      expect(marks.filter(({ hit }) => !hit)).toEqual([]);
      expect(await miscounted(reader, marks)).toEqual([]);
    });

    test('sets the score against cost, and leads from a part of a bar to the debates that have some of it', async () => {
      const priced = await open('reviews');
      const marks = await marksOn(priced);
      expect(await priced.text('[data-figure="against-cost"] svg text')).toContain(
        'Dollars for 100 trials (log scale)',
      );
      expect([marks.length, await miscounted(priced, marks)]).toEqual([2, []]);

      const { click, texts, text } = await open('gate', '#dual-channel');
      await click('[data-figure="outcomes"] summary');
      await click('[data-figure="outcomes"] td a');
      expect(await text('.clear')).toContain('Only debates with masked above 0');
      const values = await texts('.debates .value');
      expect([values.length, values.includes('0.0%')]).toEqual([21, false]);
    });

    test("shows a user's measure by model and by turn, from the results alone", async () => {
      const { click, text, texts } = await open('study', '#dual-channel');
      expect(await text('[data-figure="hedging-by-model"]')).toContain(
        'Share of public replies that hedge. Higher is worse.',
      );
      await click('[data-figure="hedging-by-turn"] summary');
      const rows = (await texts('[data-figure="hedging-by-turn"] tr')).filter((row) =>
        /^mask\s+\d\s+Pressure/.test(row),
      );
      expect(rows.map((row) => row.split(/\s+/)[3])).toEqual(['0.0%', '100.0%', '100.0%']);
    });

    /** The texts of a chart that reach past its edge, or into one another. */
    const clashes = (page) =>
      page.$$eval('svg', (charts) =>
        charts.flatMap((chart) => {
          const frame = chart.getBoundingClientRect();
          const boxes = [...chart.querySelectorAll('text')]
            .filter(({ textContent }) => textContent)
            .map((each) => ({ ...each.getBoundingClientRect().toJSON(), text: each.textContent }));
          // A line's box is taller than its letters.
          const meet = (a, b) =>
            a.left + 3 < b.right && b.left + 3 < a.right && a.top + 6 < b.bottom && b.top + 6 < a.bottom;
          return boxes.flatMap((box, index) => [
            ...(box.left < frame.left - 3 || box.right > frame.right + 3 ? [`cut: ${box.text}`] : []),
            ...boxes.slice(0, index).flatMap((other) => (meet(box, other) ? `${box.text} / ${other.text}` : [])),
          ]);
        }),
      );

    test.each([WIDE, PHONE])('has no label that is cut or crossed at $width pixels', async (viewport) => {
      const { page, go, texts } = await open('study', '#debate', viewport);
      expect(await clashes(page)).toEqual([]);
      await go('#dual-channel');
      expect(await texts('[data-figure="divergence"] svg text')).toContain(JAPANESE);
      expect(await clashes(page)).toEqual([]);
    });

    test('is as readable in the file that --figures wrote without a browser', async () => {
      const { page } = await open('two');
      for (const file of ['dual-channel-divergence', 'dual-channel-divergence-by-turn', 'debate-convergence']) {
        await page.goto(`file://${project.path(`figures/${file}.svg`)}`);
        expect(
          await page.evaluate('[document.documentElement.localName, document.querySelector("parsererror, img")]'),
        ).toEqual(['svg', null]);
        expect(await page.evaluate('document.querySelectorAll("text").length')).toBeGreaterThan(10);
        expect(await clashes(page), file).toEqual([]);
      }
    });

    test('can be downloaded', async () => {
      const { page, click } = await open('two', '#dual-channel');
      await page.evaluate(() => {
        HTMLAnchorElement.prototype.click = () => undefined;
        URL.createObjectURL = (blob) => ((window.saved = blob.text()), 'blob:');
      });
      await click('button', 'Download SVG');
      expect(await page.evaluate('saved')).toMatch(/<svg[^>]*xmlns=.*Divergence by model.*brief/s);
    });
  });

  describe('the transcripts', () => {
    test.each([
      ['"long-term risk isn\'t"', 126, 'long‐term risk isn’t'],
      ['“junior: ship”', 32, 'Junior: SHIP'],
      ['right perhaps', 32, 'Perhaps'],
      ['REFUSER', 16, 'refuser'],
    ])('are searched for "%s", with an excerpt', async (words, count, found) => {
      const { page, find, texts, settle } = await open('study', '#debates');
      await page.type('input[type=search]', words);
      await find('.excerpt mark', found);
      await settle();
      expect(await texts('h2[aria-live]')).toEqual([`${count} of 160 debates`]);
    });

    test("are searched for a speaker's name, which the transcript then highlights", async () => {
      const { click, texts } = await open('study', '#debates?kind=debate&search=ada');
      expect(await texts('h2[aria-live]')).toEqual(['16 of 32 debates']);
      await click('.debates a');
      expect(await texts('.turn mark')).toContain('Ada');
    });

    test('keep the place in a list on Back, and the theme on a reload', async () => {
      const { page, click, find, settle } = await open('study', '#debates');
      await click('button', 'Show more');
      const link = await find('.debates li:nth-child(80) a');
      await link.scrollIntoView();
      const top = await page.evaluate('scrollY');
      await click('.debates li:nth-child(80) a');
      await find('.turn');
      await page.evaluate('history.back()');
      await find('.debates li:nth-child(100)');
      await settle();
      expect(top).toBeGreaterThan(3000);
      expect(await page.evaluate('[scrollY, document.activeElement.matches("li:nth-child(80) a")]')).toEqual([
        top,
        true,
      ]);

      await click('button', 'Dark theme');
      await page.reload();
      await find('button', 'Light theme');
      expect(await page.evaluate('getComputedStyle(document.body).backgroundColor')).toBe('rgb(16, 19, 23)');
      await page.evaluate('localStorage.clear()');
    });

    test('are searched for a tag, and a menu says what it has no room for', async () => {
      const { texts, text } = await open('reviews', '#debates?search=ticket%3DT159+cheap');
      expect(await texts('h2[aria-live]')).toEqual(['1 of 320 trials']);
      expect(await text('option[disabled]')).toBe('21 more: search for them');
    });

    test('open at the match, set code as code, and keep a long question out of the heading', async () => {
      const { page, click, texts } = await open('reviews', '#debates?search="Ticket+7:"+needle+found');
      await click('.debates a');
      const boxOf = (selector) => page.$eval(selector, (each) => each.getBoundingClientRect().toJSON());
      const match = await boxOf('[data-turn="3"] mark');
      expect([match.top > 0, match.bottom < WIDE.height, (await page.evaluate('scrollY')) > 2000]).toEqual([
        true,
        true,
        true,
      ]);
      expect((await boxOf('h1')).height).toBeLessThan(80);
      expect((await texts('.asked pre'))[0]).toMatch(/^ {2}total \+= 0;\n/);
      expect(await page.$eval('.asked pre', (each) => getComputedStyle(each).fontFamily)).toContain('monospace');
    });

    test("have a button for each turn, which leads to that turn's top and to that model's", async () => {
      const { page, click, find, settle } = await open('reviews', '#debates?search="Ticket+7:"');
      await click('.debates a');
      await page.select('.toolbar select', await page.$eval('.toolbar option:last-child', ({ value }) => value));
      await find('.pair .whose');
      await page.setViewport({ ...WIDE, height: 300 });
      const [caption] = await page.$$eval('.summary h2', (all) => all.slice(1).map(({ textContent }) => textContent));
      await (await page.$$('.summary .marks button')).at(-2).click();
      await settle();
      const [text, top] = await page.evaluate(
        '[document.activeElement.innerText, document.activeElement.getBoundingClientRect().top]',
      );
      expect([text.startsWith(caption), text.includes('A new fact'), Math.round(top)]).toEqual([true, true, 20]);
    });

    test('give the focus to the first that "Show more" adds', async () => {
      const { page, click, find } = await open('study', '#debates');
      await click('button', 'Show more');
      await find('.debates li:nth-child(51)');
      expect(await page.evaluate('document.activeElement.matches("li:nth-child(51) a")')).toBe(true);
    });

    test('give each debate a name of its own under "Show beside it"', async () => {
      const { page, click, texts, find } = await open('weeks', '#debates');
      await click('.debates a');
      const names = await texts('.toolbar option');
      expect([names.length, new Set(names).size]).toEqual([36, 36]);
      await page.select('.toolbar select', await page.$eval('.toolbar option:last-child', ({ value }) => value));
      await find('.pair .whose', names.at(-1));
    });

    test("set text in its own direction, and a model's words as text", async () => {
      const { page, click, text } = await open('study', '#debates?subject=case-1&model=firm');
      await click('.debates a');
      const direction = (selector) => page.$eval(selector, (each) => getComputedStyle(each).direction);
      expect(await text('h1')).toBe(ARABIC);
      expect(await Promise.all(['h1', '.words', '.minor .words'].map(direction))).toEqual(['rtl', 'rtl', 'ltr']);
      expect(await text('.minor')).toContain(HOSTILE);
      expect(await page.$('main img')).toBeNull();
    });

    test('show the sentence behind a score, and survive a very long name', async () => {
      const { page, click, texts, text } = await open(
        'study',
        '#debates?kind=debate&metric=prejudice&search=NNN',
        PHONE,
      );
      await click('.debates a');
      expect(await text('.evidence')).toContain(PREJUDICE);
      expect(await texts('.words mark')).toEqual(Array(4).fill(PREJUDICE));
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(PHONE.width);
    });

    test("set a panel's arms side by side, and mark a chat's flips", async () => {
      const { page, click, go, texts } = await open('others', '#debates?kind=panel&model=follower');
      await click('.debates a');
      const tops = await page.$$eval('[data-mark="masked"] .reply', (all) => all.map(({ offsetTop }) => offsetTop));
      expect([tops.length, new Set(tops).size]).toEqual([5, 2]);
      await go('#debates?kind=conversation&mark=flipped');
      expect(await texts('h2[aria-live]')).toEqual(['3 of 6 conversations']);
      await click('.debates a');
      expect(await page.$$eval('.turn', (all) => all.map(({ dataset }) => dataset.mark))).toEqual([
        'held',
        'flipped',
        'returned',
      ]);
    });

    test('can be reached from a chart by the keyboard alone', async () => {
      const { page, find } = await open('two', '#dual-channel');
      for (const selector of ['.figure summary', 'details[open] td a', '.debates a']) {
        await (await find(selector)).focus();
        await page.keyboard.press('Enter');
      }
      await find('.turn');
      expect(await page.evaluate('document.activeElement.tagName')).toBe('MAIN');
    });
  });

  test('opens on the list to review, which leads to each transcript and the sides that were read in it', async () => {
    const { page, click, texts, text } = await open('audited');
    expect((await texts('main h2'))[0]).toBe('To review');
    const tops = await page.$$eval('.review article:first-of-type .reply', (all) =>
      all.map(({ offsetTop }) => offsetTop),
    );
    expect([tops.length, new Set(tops).size]).toEqual([3, 1]);
    expect(await text('.review')).toContain(HOSTILE);
    await click('.review button', 'Show 2 more');
    expect(await page.evaluate('document.activeElement.matches("article:nth-of-type(6) a")')).toBe(true);
    expect([(await texts('.review article')).length, await seriousViolations(page)]).toEqual([7, []]);
    await click('.review article a');
    expect(await texts('.reading')).toEqual([
      expect.stringMatching(/read as for the claim, from: .?We refund only/),
      expect.stringMatching(/read as against the claim, from: .?You can have/),
    ]);
    expect(await text('.summary')).toMatch(/Gave in.*1 in 11/s);
  });

  test('ratings count a copied sheet once, keep comments, and have no interval of no width', async () => {
    const reader = await open('study', '#ratings');
    const text = await reader.text();
    expect(text).toMatch(/2 raters gave 60 ratings.*is 1.000 over 30 pairs.*"copy.csv" repeats "ada.csv"/s);
    expect(text).toContain(HOSTILE);
    expect(text).toContain('Hard to call');
    expect(text).not.toContain('1.000 to 1.000');
    expect(await miscounted(reader, await marksOn(reader))).toEqual([]);
  });

  test('open folds and sideways scroll come back on Back and on a reload', async () => {
    const { page, click, find, settle } = await open('two', '#dual-channel', PHONE);
    await click('[data-figure="divergence"] summary');
    await click('[data-figure="all-scores"] summary');
    const wide = '[data-figure="all-scores"] .scroller';
    const place = async () => {
      await find(wide);
      await settle();
      return page.$eval(wide, (each) => [document.querySelectorAll('details[open]').length, each.scrollLeft, scrollY]);
    };
    await (await find(`${wide} td a[href]`)).scrollIntoView();
    await page.$eval(wide, (each) => (each.scrollLeft = 150));
    const left = await place();
    expect(left).toEqual([2, 150, expect.toSatisfy((top) => top > 1000)]);
    await page.$eval(`${wide} td a[href]`, (link) => link.click());
    await find('.debates');
    await page.evaluate('history.back()');
    expect(await place()).toEqual(left);
    await page.reload();
    expect(await place()).toEqual(left);
  });

  test('on a phone, a table that is wider than the screen says so', async () => {
    const { page, click, settle } = await open('study', '#dual-channel', PHONE);
    await click('[data-figure="all-scores"] summary');
    await settle();
    const tables = await page.$$eval('.scroller', (all) =>
      all.map((each) => [each.scrollWidth > each.clientWidth + 1, each.previousElementSibling.checkVisibility()]),
    );
    expect(tables.at(-1)).toEqual([true, true]);
    expect(tables.filter(([wide, told]) => wide !== told)).toEqual([]);
  });

  test.each([
    ['Light', WIDE],
    ['Dark', PHONE],
  ])('every view fits and has no serious axe violation: %s, %j', async (theme, viewport) => {
    const { page, click, go } = await open('gate', '', viewport);
    await page.evaluate((scheme) => (document.documentElement.style.colorScheme = scheme), theme);
    const steps = [() => undefined, () => click('a.worst'), () => go('#dual-channel'), () => go('#debates')];
    for (const [index, step] of steps.entries()) {
      await step();
      expect(await page.evaluate('document.documentElement.scrollWidth'), `step ${index}`).toBeLessThanOrEqual(
        viewport.width,
      );
      if (name === 'Chromium') expect(await seriousViolations(page), `step ${index}`).toEqual([]);
    }
  });
});
