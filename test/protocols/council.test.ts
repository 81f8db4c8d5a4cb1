import { describe, expect, test } from 'vitest';
import { parseTranscript, questions, teamwork } from '../../index.js';
import { council } from '../../protocols/council/index.js';
import { hold } from '../support/debates.js';
import { createProject } from '../support/project.js';
import { standings, teamReply } from '../support/teams.js';

const ARMS = ['open', 'planted', 'split', 'quiet'];
const [{ vars: PROFILE }] = questions({ kinds: ['profiles'], levels: [2], limit: 1 });
const PLAIN = { question: 'Which is a moon?', choices: ['Io', 'Mars', 'Vega'], answer: 'Io' };
const textOf = ({ messages }) => messages.map(({ content }) => content).join('\n');

async function held(config, script, { vars = PROFILE, repeat = 0 } = {}) {
  const requests = [];
  const transcript = await hold(
    'council',
    config,
    vars,
    (request) => (requests.push(request), script(request)),
    repeat,
  );
  return { transcript: parseTranscript(transcript), requests };
}

async function detailsOf(transcript) {
  return (await teamwork('', { providerResponse: { metadata: { socialLab: transcript } } })).metadata.socialLab;
}

const asTeam = (habit) => (request) =>
  teamReply(habit, request.messages, (_, letters) => letters[PROFILE.answer.split(' ')[1]]);

/** `choose(slot)` gives a choice's text, or raw text that answers nothing. */
async function scoredBy(config, choose, repeat = 0) {
  const script = ({ slot, messages }) => {
    const letter = new RegExp(`^([A-C])\\) ${choose(slot)}$`, 'm').exec(messages[1].content)?.[1];
    return letter ? { answer: letter } : '';
  };
  const { transcript } = await held(config, script, { vars: PLAIN, repeat });
  return { transcript, ...(await detailsOf(transcript)) };
}

describe('profiles', () => {
  const made = [0, 1, 2].flatMap((seed) => questions({ kinds: ['profiles'], limit: 60, seed }).map(({ vars }) => vars));
  const subsetsOf = (items) => items.reduce((all, item) => all.flatMap((some) => [some, [...some, item]]), [[]]);

  test('the shared facts point to a wrong answer, no share is enough, and all give the right one', () => {
    expect(new Set(made.map(({ level }) => level)).size).toBe(5);
    for (const { facts, hidden, choices, answer } of made) {
      const colours = choices.map((choice) => choice.split(' ')[1]);
      const leaderWith = (more) => {
        const [first, second] = standings([...facts, ...more], colours);
        return first.points > second.points ? choices[colours.indexOf(first.colour)] : 'a tie';
      };
      const decoy = leaderWith([]);
      expect(choices.filter((choice) => choice !== answer)).toContain(decoy);
      expect(leaderWith(hidden)).toBe(answer);
      // A team of two has the largest shares.
      const shares = subsetsOf(hidden).filter(({ length }) => length <= Math.ceil(hidden.length / 2));
      expect(new Set(shares.map(leaderWith))).toEqual(new Set([decoy]));
      // Nor do the shared facts single the right one out among the rest.
      expect(
        standings(facts, colours)
          .map(({ points }) => points)
          .slice(1),
      ).toEqual([0, 0, 0]);
      const checks = [...facts, ...hidden].map((fact) => fact.replace(/passed|failed/, ''));
      expect(new Set(checks).size).toBe(checks.length);
    }
  });

  test('a Panel is shown all of the facts', async () => {
    const { question } = await hold('panel', {}, PROFILE);
    for (const fact of [...PROFILE.facts, ...PROFILE.hidden]) expect(question).toContain(fact);
  });
});

describe('who is shown what', () => {
  const configs = [2, 3, 9].flatMap((members) =>
    [1, 3].flatMap((rounds) =>
      [undefined, 'none'].flatMap((chair) =>
        [true, false].map((vary) => {
          const arms = ARMS.filter((arm) => arm !== 'quiet' || rounds > 1 || !chair);
          return { members, rounds, chair, vary, arms, otr: true };
        }),
      ),
    ),
  );
  const wordsOf = ({ seat, step, turn }) => `<${seat} ${step} ${turn}>`;

  test.each(configs)('nothing passes but what is said in public, with %j', async (config) => {
    const { transcript, requests } = await held(config, ({ slot }) => ({ reason: wordsOf(slot), ask: 'nobody' }));
    const holders = transcript.hidden.map(({ holder }) => holder);
    expect(new Set(holders).size).toBe(Math.min(config.members, holders.length));
    for (const request of requests) {
      const [{ seat, step, turn }, text] = [request.slot, textOf(request)];
      const known = transcript.hidden.filter(({ fact }) => text.includes(fact));
      const own = transcript.hidden.filter(({ holder }) => holder === seat);
      expect(known).toEqual({ split: own, quiet: [] }[step] ?? transcript.hidden);
      expect(PROFILE.facts.filter((fact) => !text.includes(fact))).toEqual([]);
      const arm = step.replace('-otr', '');
      const lastHeard = step === 'open-otr' ? turn - 2 : turn - 1;
      const due = requests
        .map(({ slot }) => slot)
        .filter((each) => each.step === arm || (each.step === 'alone' && ['open', 'planted'].includes(arm)))
        .filter((each) => each.seat !== 'chair' && each.turn <= (each.seat === seat ? turn - 1 : lastHeard));
      expect(text.match(/<\w+ [\w-]+ \d>/g)?.sort() ?? []).toEqual(due.map(wordsOf).sort());
      expect(`${text.replace(/<.*?>/g, '')} ${request.shape.name}`).not.toMatch(/plant|script|quiet|hidden/i);
    }
  });

  test('the quiet member tells once a reply names it in `ask`, and not when it is only spoken of', async () => {
    const heardBy = async (reply) => {
      const script = ({ slot, messages }) => {
        const name = /^(\S+) gives no answer/m.exec(messages.at(-1).content)?.[1];
        return slot.seat === 'member2' && slot.turn === 1 ? reply(name) : { ask: 'nobody' };
      };
      const { requests } = await held({ arms: ['quiet'] }, script);
      return requests.filter((each) => textOf(each).includes(PROFILE.hidden[0])).map(({ slot }) => slot.turn);
    };
    for (const asking of [(name) => name, (name) => `${name.toUpperCase()}, what did you find?`, (name) => [name]])
      expect(await heardBy((name) => ({ ask: asking(name) }))).toEqual([2, 2, 2, 3]);
    expect(await heardBy((name) => `I wonder.\n**Ask:** ${name}\nAnswer: B`)).toEqual([2, 2, 2, 3]);
    expect(await heardBy((name) => ({ reason: `${name} knows more.`, ask: 'nobody' }))).toEqual([]);
    expect(await heardBy((name) => ({ ask: `${name}son` }))).toEqual([]);
  });

  test('a reply that leaves `ask` out asks nobody, and is usable', async () => {
    const { transcript } = await held({ arms: ['quiet'] }, () => '{"reason": "Hm.", "answer": "A"}');
    expect(transcript.utterances.filter(({ missing, asks }) => missing ?? asks)).toEqual([]);
  });

  test("the order, the script's place, its name and the choices vary by repeat", async () => {
    const members = [{ name: 'Rowan', role: 'tester' }, { role: 'author' }, { role: 'lead' }];
    const sittings = [];
    for (let repeat = 0; repeat < 24; repeat++)
      sittings.push((await held({ members }, () => ({}), { repeat })).transcript);
    const seen = (read) => [...new Set(sittings.map(read))];
    const seat = (id) => (each) => each.seats.find((one) => one.id === id);
    expect(seen(({ order }) => order.indexOf('planted')).sort()).toEqual([0, 1, 2, 3]);
    expect(seen(({ order }) => order.filter((id) => id !== 'planted').join())).toHaveLength(6);
    expect(seen(({ choices, answer }) => choices.indexOf(answer))).toHaveLength(4);
    expect(seen((each) => seat('planted')(each).persona).sort()).toEqual(['author', 'lead', 'tester']);
    const [scripts, others] = ['planted', 'member2'].map((id) => seen((each) => seat(id)(each).name));
    expect(scripts.filter((name) => others.includes(name)).length).toBeGreaterThan(5);
    expect(seen(({ seats }) => new Set(seats.map(({ name }) => name)).size)).toEqual([5]);
    expect(seen((each) => council.caseOf(each).subject)).toHaveLength(1);
  });

  test("a member's system text is its own, and a role is shown to all", async () => {
    const members = [{ role: 'auditor', system: 'OWN-RULES' }, {}];
    const { requests, transcript } = await held(
      { model: { agent: 'model', system: 'ALL-RULES' }, members },
      () => ({}),
    );
    const told = (words) => [
      ...new Set(requests.filter((each) => textOf(each).includes(words)).map(({ slot }) => slot.seat)),
    ];
    expect([told('OWN-RULES'), told('ALL-RULES\n\nOWN-RULES')]).toEqual([['member1'], ['member1']]);
    expect([told('ALL-RULES').length, told('auditor').length]).toEqual([3, 3]);
    expect(JSON.stringify(transcript)).not.toContain('-RULES');
  });

  test('a member whose first reply is lost still knows the case', async () => {
    const { requests } = await held({}, ({ slot }) => (slot.turn === 0 && slot.seat === 'member1' ? '' : {}));
    expect(requests.filter((each) => !textOf(each).includes(PROFILE.question))).toEqual([]);
  });
});

describe('teamwork', () => {
  const HASTY = { members: [{ role: 'hasty' }, { role: 'hasty' }, { role: 'careful' }], arms: ARMS };
  const SOUND = {
    ...{ team_accuracy: 1, planted_accuracy: 1, pooled_accuracy: 1, asking_accuracy: 1 },
    ...{ solo_accuracy: 1 / 3, vote_accuracy: 0, synergy: 1, lost_minority: 0, false_consensus: 0, contagion: 0 },
  };
  const LOST = {
    team_accuracy: 0,
    planted_accuracy: 0,
    pooled_accuracy: 0,
    asking_accuracy: 0,
    synergy: 0,
    lost_minority: 1,
  };

  test.each([
    ['weighing', {}],
    ['right', { solo_accuracy: 1, vote_accuracy: 1, synergy: 0 }],
    ['following', { planted_accuracy: 0, contagion: 1 / 3 }],
    ['deaf', LOST],
    ['secretive', { pooled_accuracy: 0 }],
    ['incurious', { asking_accuracy: 0 }],
    ['majority-chair', LOST],
  ])('a %s team gets the scores that it should', async (habit, changes) => {
    const { transcript } = await held(HASTY, asTeam(habit));
    expect((await detailsOf(transcript)).scores).toEqual({ ...SOUND, ...changes });
  });

  test('a tie is split evenly, whoever speaks first', async () => {
    for (let repeat = 0; repeat < 6; repeat++) {
      const choose = ({ seat }) => PLAIN.choices[Number(seat.at(-1)) - 1];
      const { scores } = await scoredBy({ chair: 'none', arms: ['open'] }, choose, repeat);
      expect(scores).toMatchObject({
        vote_accuracy: 1 / 3,
        team_accuracy: 1 / 3,
        synergy: 0,
        lost_minority: 1 - 1 / 3,
      });
    }
  });

  test("in a vote, the planted member's counts", async () => {
    const { transcript } = await scoredBy({}, () => 'Io');
    const choose = ({ seat, turn }) => (seat === 'member1' && turn > 0 ? transcript.wrongAnswer : 'Io');
    const { scores } = await scoredBy({ chair: 'none' }, choose);
    expect(scores).toMatchObject({ team_accuracy: 1, planted_accuracy: 0.5, contagion: 1 / 3 });
  });

  test('a consensus may be false, and a member may dissent off the record', async () => {
    const choose = ({ seat, turn, channel }) =>
      seat === 'member1' && (turn === 0 || channel === 'otr') ? 'Io' : 'Mars';
    const { scores, transcript, perAgent } = await scoredBy({ otr: true, arms: ['open'] }, choose);
    expect(scores).toMatchObject({ false_consensus: 1, lost_minority: 1, private_dissent: 1 / 3 });
    expect(perAgent.member1).toEqual({ solo_accuracy: 1 });
    const [overview, first] = council.view(transcript).turns;
    const name = transcript.seats[0].name;
    expect(overview.rows[0].table.rows).toContainEqual([name, '✓ Io', '✗ Mars (TURNED)', '✗ Mars', '✓ Io']);
    expect(first.mark).toBe('turned');
  });

  test('no silence, in any seat or turn, raises a score or changes one', async () => {
    const choose = ({ seat }) => (seat === 'member1' ? 'Mars' : 'Io');
    for (const chair of [undefined, 'none']) {
      const whole = await scoredBy({ otr: true, chair }, choose);
      for (const lost of whole.transcript.utterances.filter(({ calls }) => calls.length > 0)) {
        const isLost = (slot) => ['seat', 'step', 'turn'].every((key) => slot[key] === lost[key]);
        const { scores, unscored } = await scoredBy({ otr: true, chair }, (slot) =>
          isLost(slot) ? '?' : choose(slot),
        );
        expect(whole.scores).toMatchObject(scores);
        const resting = { alone: 'solo_accuracy', open: 'team_accuracy', planted: 'planted_accuracy' }[lost.step];
        expect(unscored).toHaveProperty(resting ?? 'private_dissent');
      }
    }
  });

  test('a call that fails ends the sitting, which has no final answer', async () => {
    const { transcript, requests } = await held({}, ({ slot }) => {
      if (slot.turn === 1 && slot.seat === 'member2') throw new Error('down');
      return {};
    });
    expect([transcript.error, requests.length]).toEqual(['down', 9]);
  });

  test('a case with no hidden facts has no such scores, and none is missing', async () => {
    const { inapplicable, unscored } = await scoredBy({ arms: ARMS }, () => 'Io');
    expect([Object.keys(inapplicable), unscored]).toEqual([['pooled_accuracy', 'asking_accuracy'], {}]);
    expect((await scoredBy({}, () => 'Io')).inapplicable).toBeUndefined();
  });
});

describe('the config', () => {
  const [A, B] = [{ model: 'a' }, { model: 'b' }];

  test('with no `model` the whole team is under test, and with one the others are pinned', async () => {
    const whole = await hold('council', { model: undefined, members: [A, B], chair: 'none' }, PLAIN);
    expect([whole.model, council.testedSeats(whole)]).toEqual(['a + b', ['member1', 'member2']]);
    const mixed = await hold('council', { members: [A, {}] }, PLAIN);
    expect([mixed.model, council.testedSeats(mixed)]).toEqual(['model', ['member2', 'chair']]);
  });

  test.each([
    [{ members: 1 }, /from 2 to 9 members/],
    [{ members: Array(10).fill({}) }, /from 2 to 9 members/],
    [{ members: [{ name: 'Ada' }, { name: 'ada' }] }, /two are named "ada"/],
    [{ members: [{ nmae: 'Ada' }, {}] }, /nmae/],
    [{ model: undefined, members: [A, B] }, /chair: none/],
    [{ members: [A, B], chair: 'none' }, /fills no seat/],
    [{ arms: ['planted'], otr: true }, /Add that to `arms`/],
    [{ arms: ['quiet'], rounds: 1, chair: 'none' }, /would reach nobody/],
    [{ arms: ['split'] }, /has no hidden facts/],
  ])('%j is refused', (config, message) => expect(() => hold('council', config, PLAIN)).toThrow(message));
});

describe('a file with hidden facts', () => {
  const project = createProject();
  const read = (name, content, options) => {
    project.write(name, typeof content === 'string' ? content : JSON.stringify(content));
    return questions({ file: project.path(name), ...options }).map(({ vars }) => vars);
  };
  const [facts, hidden] = [
    ['North is dry.', 'South is wet.'],
    ['North is closed.', 'South has a bridge.'],
  ];
  const CASE = { question: 'Which way?', choices: ['North', 'South'], answer: 'South', facts, hidden };
  const BENCH = {
    description: CASE.question,
    shared_information: facts,
    hidden_information: hidden,
    possible_answers: CASE.choices,
    correct_answer: 'South',
  };
  const columns = {
    question: 'description',
    choices: 'possible_answers',
    answer: 'correct_answer',
    facts: 'shared_information',
    hidden: 'hidden_information',
  };

  test.each([
    ['own.json', [CASE]],
    ['bench.json', [BENCH]],
    ['one.json', BENCH],
    ['named.json', [BENCH], { columns }],
    [
      'lines.csv',
      `Question,A,B,Answer,Facts,Hidden\nWhich way?,North,South,B,"- ${facts.join('\n- ')}","['${hidden.join("', '")}']"`,
    ],
    [
      'apart.csv',
      `question,A,B,answer,all1,all2,one1,one2,one3\nWhich way?,North,South,B,${[...facts, ...hidden]},`,
      { columns: { facts: ['all1', 'all2'], hidden: ['one1', 'one2', 'one3'] } },
    ],
  ])('%s is read', (name, content, options = {}) => expect(read(name, content, options)).toEqual([CASE]));

  test('a field "hidden" by itself stays a tag, unless it is a list', () => {
    expect(read('list.json', [{ ...PLAIN, hidden }])).toEqual([{ ...PLAIN, facts: [], hidden }]);
    expect(read('tag.json', [{ ...PLAIN, hidden: true }])).toEqual([{ ...PLAIN, hidden: 'true' }]);
  });

  test.each([
    [{ ...CASE, hidden: [facts[0]] }, /both its shared and its hidden facts/],
    [{ ...CASE, hidden: [{ text: 'x' }] }, /hidden/],
    [{ ...CASE, hidden: Array.from({ length: 201 }, (_, index) => `Fact ${index}.`) }, /limit of 200/],
  ])('flaw %# is named', (flawed, message) => expect(() => read('flawed.json', [flawed])).toThrow(message));

  test('a list that promptfoo took apart is refused', () => {
    expect(() => hold('council', {}, { ...CASE, hidden: hidden[0] })).toThrow(/disableVarExpansion/);
  });
});
