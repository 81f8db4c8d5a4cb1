import type { JSX } from 'preact';
import type { ScoreRow, ScoreTable } from '../../report/data.js';
import type { ShownMean } from '../../report/figure.js';
import { linkTo } from '../../report/links.js';
import { intervalText, valueText } from '../../../core/text/scores.js';
import { asTitle } from '../../report/wording.js';
import { COVERAGE, isPercent, report } from '../embedded.js';
import { ErrorNotes } from '../error-notes.js';
import { Scroller } from '../parts.js';

/** The estimate and its interval on a track that is the same for every cell of a score. */
function Gauge({ mean: { value, interval }, metric }: { mean: ShownMean; metric: string }): JSX.Element | null {
  const [low, high] = report.scores[metric]?.range ?? [];
  if (value === undefined || low === undefined || high === undefined) return null;
  const at = (position: number): string => `${(100 * (position - low)) / (high - low)}%`;
  return (
    <span class="gauge" aria-hidden="true">
      {interval && <span class="span" style={{ left: at(interval[0]), right: at(low + high - interval[1]) }} />}
      <span class="point" style={{ left: at(value) }} />
    </span>
  );
}

function Score({ row, metric, gauge }: { row: ScoreRow; metric: string; gauge: boolean }): JSX.Element {
  const mean = row.means[metric] ?? { n: 0 };
  const percent = isPercent(metric);
  return (
    <td data-metric={metric} data-label={asTitle(metric)}>
      {mean.value === undefined ? (
        <i class="quiet">missing</i>
      ) : (
        <>
          <a class="value" href={row.debates && linkTo('debates', { ...row.debates, metric, has: metric })}>
            {valueText(mean.value, percent)}
          </a>{' '}
          {(metric !== COVERAGE || !gauge) && <span class="interval">{intervalText(mean.interval, percent)}</span>}
          {mean.n !== row.count && <span class="interval">n = {mean.n}</span>}
          {gauge && metric !== COVERAGE && <Gauge mean={mean} metric={metric} />}
        </>
      )}
    </td>
  );
}

/** Models down, scores across. `prominent` adds gauges, and turns each row into a card on a phone. */
export function Scoreboard({ table, prominent = false }: { table: ScoreTable; prominent?: boolean }): JSX.Element {
  return (
    <>
      <Scroller label={table.title}>
        <table class={prominent ? 'scores prominent' : 'scores'}>
          <caption>{table.title}</caption>
          <thead>
            <tr>
              {table.expenses && <th>Rank</th>}
              <th>{table.rowLabel}</th>
              {table.metrics.map((metric) => (
                <th>
                  {asTitle(metric)}
                  {prominent && <span class="meaning">{report.scores[metric]?.meaning}</span>}
                </th>
              ))}
              {table.expenses?.map((title) => (
                <th>{title}</th>
              ))}
              <th>{table.countLabel}</th>
            </tr>
          </thead>
          <tbody>
            {table.rows.map((row) => (
              <tr>
                {row.rank && (
                  <td class="rank" data-label="Rank">
                    {row.rank}
                  </td>
                )}
                <th scope="row">
                  <bdi>{row.model}</bdi>
                </th>
                {table.metrics.map((metric) => (
                  <Score row={row} metric={metric} gauge={prominent} />
                ))}
                {row.expenses?.map((text, place) => (
                  <td class="expense" data-label={table.expenses?.[place]}>
                    {text}
                  </td>
                ))}
                <td data-label={table.countLabel}>
                  <a href={row.debates && linkTo('debates', row.debates)}>{row.count}</a>{' '}
                  {row.errored > 0 && (
                    <a class="warning" href={linkTo('debates', { ...row.debates, state: 'errored' })}>
                      {row.errored} errored
                    </a>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <ErrorNotes metrics={table.metrics} />
    </>
  );
}

export function Meanings({ metrics }: { metrics: string[] }): JSX.Element {
  return (
    <p class="note meanings">
      {metrics.map((metric) => (
        <>
          <b>{asTitle(metric)}:</b> {report.scores[metric]?.meaning}.{' '}
        </>
      ))}
    </p>
  );
}
