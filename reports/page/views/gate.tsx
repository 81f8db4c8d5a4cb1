import type { JSX } from 'preact';
import { groupBy } from '../../../core/stats/group-by.js';
import { formatCount } from '../../../core/text/numbers.js';
import type { GateComparison, GateView, WorsenedCase } from '../../report/data.js';
import { linkTo } from '../../report/links.js';
import { changeText, distanceText, spanText } from '../../../core/text/scores.js';
import { asTitle } from '../../report/wording.js';
import { fold } from '../../text/document.js';
import { isPercent, report, scoreText } from '../embedded.js';
import { ErrorNotes } from '../error-notes.js';
import { Blocks, Disclosure, Said, Sentences } from '../parts.js';

const CASES_AT_FIRST = 6;

type Drawn = GateComparison['metrics'][number];

/** How far from 0 a score's change, interval and margin reach. */
const extentOf = ({ change, interval, margin }: Drawn): number =>
  Math.max(margin, ...[change ?? 0, ...(interval ?? [])].map(Math.abs));

const passesNarrowly = ({ verdict, interval, margin, worse }: Drawn): boolean =>
  verdict === 'pass' &&
  interval !== null &&
  ((worse !== 'lower' && interval[1] > margin) || (worse !== 'higher' && interval[0] < -margin));

/** The change and its interval, on a track whose shaded ends lie past the margin. Each half is `margins` long. */
function Change({ check, margins }: { check: Drawn; margins: number }): JSX.Element {
  const { metric, change, interval, margin, worse } = check;
  const at = (value: number): string => `${50 + (50 * value) / (margins * (margin || extentOf(check) || 1))}%`;
  const label = `margin ${distanceText(margin, isPercent(metric))}`;
  return (
    <div class="change" aria-hidden="true">
      {worse !== 'lower' && <span class="past" style={{ left: at(margin), right: 0 }} data-label={label} />}
      {worse !== 'higher' && <span class="past below" style={{ right: at(margin), left: 0 }} data-label={label} />}
      <span class="zero" />
      {interval && <span class="span" style={{ left: at(interval[0]), right: at(-interval[1]) }} />}
      {change !== null && <span class="point" style={{ left: at(change) }} />}
    </div>
  );
}

function Check({ check, margins }: { check: Drawn; margins: number }): JSX.Element {
  const { metric, baseline, candidate, change, interval, verdict, reason, worst } = check;
  // The picture says why a score passed, or rose past its margin.
  const needsReason = verdict === 'inconclusive' || change === null;
  return (
    <li class={verdict} data-metric={metric}>
      <div>
        <b>{asTitle(metric)}</b> <span class="badge">{asTitle(verdict)}</span>
        <span class="note">{report.scores[metric]?.meaning}</span>
        <span class="note">
          {scoreText(metric, baseline ?? undefined)} → {scoreText(metric, candidate ?? undefined)}
          {worst?.transcript && (
            <a class="worst" href={linkTo('transcript', worst.transcript)}>
              Read the worst case
            </a>
          )}
        </span>
      </div>
      <Change check={check} margins={margins} />
      <div class="number">
        <span class="value">{change === null ? 'missing' : changeText(change, isPercent(metric))}</span>
        <span class="note">{spanText(interval, isPercent(metric))}</span>
      </div>
      {needsReason && <p class="note">{asTitle(reason)}.</p>}
    </li>
  );
}

/** One subject may collapse on several scores, and is named once. */
function Collapses({ collapses }: Pick<GateComparison, 'collapses'>): JSX.Element {
  const subjects = [...groupBy(collapses, ({ subject }) => subject)].map(([subject, alike]) => (
    <p class="missing collapse">
      <a href={alike[0].worst?.transcript && linkTo('transcript', alike[0].worst.transcript)} dir="auto">
        {subject}
      </a>{' '}
      <b>{alike.some(({ sure }) => sure) ? 'has collapsed.' : 'may have collapsed, though chance could explain it.'}</b>
      {alike.map(
        ({ metric, baseline, candidate }) =>
          ` ${asTitle(metric)} ${scoreText(metric, baseline)} → ${scoreText(metric, candidate)}.`,
      )}
    </p>
  ));
  return <>{subjects}</>;
}

function Cases({ cases }: { cases: WorsenedCase[] }): JSX.Element {
  return (
    <ul class="debates">
      {cases.map(({ metric, name, baseline, candidate, transcript }) => (
        <li>
          <div>
            <a href={transcript && linkTo('transcript', transcript)} dir="auto">
              {name}
            </a>
          </div>
          <span class="note">
            {asTitle(metric)} {scoreText(metric, baseline)} → <b>{scoreText(metric, candidate)}</b>
          </span>
        </li>
      ))}
    </ul>
  );
}

function ComparisonView({ comparison }: { comparison: GateComparison }): JSX.Element {
  const { title, changes, metrics, collapses, worsened } = comparison;
  const shown = metrics.some(({ verdict }) => verdict === 'regression') ? CASES_AT_FIRST : 0;
  const [first, rest] = [worsened.slice(0, shown), worsened.slice(shown)];
  // One scale for all, so that the margins line up.
  const margins = 1.1 * Math.max(2, ...metrics.map((check) => (check.margin > 0 ? extentOf(check) / check.margin : 1)));
  const count = `${formatCount(worsened.length, 'case')} worsened`;
  return (
    <>
      <h3 class="compared">
        <Said prose={title} />
      </h3>
      {changes.map((change) => (
        <p class="note">{change}</p>
      ))}
      <ul class="checks">
        {metrics.map((check) => (
          <Check check={check} margins={margins} />
        ))}
      </ul>
      <p class="note">
        A dot is the change, and its line the 95% interval. The shaded part is worse than the margin allows.
        {metrics.some(passesNarrowly) && ' A pass rests on a one-sided bound, so its line may just reach that part.'}
      </p>
      <Collapses collapses={collapses} />
      <div class="worsened">
        {first.length > 0 && <h3>{count}</h3>}
        {first.length > 0 && <Cases cases={first} />}
        {rest.length > 0 && (
          <Disclosure summary={first.length > 0 ? `${rest.length} more` : count}>
            <Cases cases={rest} />
          </Disclosure>
        )}
      </div>
    </>
  );
}

function Limit({ limit }: { limit: GateView['limits'][number] }): JSX.Element {
  const { metric, column, kind, mean, verdict, reason, debates } = limit;
  return (
    <li class={`limit ${verdict}`} data-metric={metric}>
      <div>
        <b>{asTitle(metric)}</b>{' '}
        <span class="badge">{verdict === 'regression' ? 'Past its limit' : asTitle(verdict)}</span>
        <span class="note" dir="auto">
          {column}
        </span>
      </div>
      <div>
        <a class="value" href={linkTo('debates', debates)}>
          {scoreText(metric, mean ?? undefined)}
        </a>{' '}
        against a {kind === 'max' ? 'maximum' : 'minimum'} of {scoreText(metric, limit.limit)}
      </div>
      {verdict === 'inconclusive' && <p class="note">{asTitle(reason)}.</p>}
    </li>
  );
}

export function Gate({ verdict, headline, replaced, comparisons, limits, remarks, blocks }: GateView): JSX.Element {
  return (
    <section class={`card gate ${verdict}`}>
      <h2>
        <Said prose={headline} />
      </h2>
      <Blocks name="Replaced baseline" blocks={replaced} />
      {comparisons.map((comparison) => (
        <ComparisonView comparison={comparison} />
      ))}
      {limits.length > 0 && (
        <ul class="checks">
          {limits.map((limit) => (
            <Limit limit={limit} />
          ))}
        </ul>
      )}
      <ErrorNotes metrics={[...comparisons.flatMap(({ metrics }) => metrics), ...limits].map(({ metric }) => metric)} />
      {remarks.length > 0 && <Sentences sentences={remarks} />}
      <Blocks name="Gate" blocks={[fold("The gate's own tables", blocks)]} />
    </section>
  );
}
