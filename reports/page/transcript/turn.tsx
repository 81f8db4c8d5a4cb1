import type { JSX } from 'preact';
import { groupBy } from '../../../core/stats/group-by.js';
import type { RowView, TurnView, View } from '../../../core/view/view.js';
import type { Chapter, DebateRecord } from '../../report/data.js';
import { asTitle } from '../../report/wording.js';
import { scoreText } from '../embedded.js';
import { Disclosure, MarkKey, Table } from '../parts.js';
import { Reply } from './reply.js';

type Searched = Pick<TurnProps, 'view' | 'pattern'>;

function Row({ row: { replies, minor, table }, view, pattern }: Searched & { row: RowView }): JSX.Element {
  const items = new Map(Object.entries(view.items ?? {}));
  const rows = table?.rows.map((cells) => cells.map((cell) => items.get(cell) || cell)) ?? [];
  return (
    <>
      {table && <Table label={table.note} header={table.header} rows={rows} />}
      {table && <p class="note">{table.note}</p>}
      <div class={minor ? 'replies minor' : 'replies'}>
        {replies.map((reply) => (
          <Reply reply={reply} pattern={pattern} />
        ))}
      </div>
    </>
  );
}

function Rows({ rows, view, pattern }: Searched & { rows: RowView[] }): JSX.Element {
  let folds = 0;
  const neighbours = groupBy(rows.entries(), ([index, { fold }]) => (fold === rows[index - 1]?.fold ? folds : ++folds));
  const groups = [...neighbours.values()].map((group) => {
    const [[, { fold }]] = group;
    const shown = group.map(([, row]) => <Row row={row} view={view} pattern={pattern} />);
    const found = group.some(([, { replies }]) =>
      replies.some(({ text, decision, folded = [] }) =>
        [text, decision, ...folded.map((each) => each.text)].some((words) => words && pattern?.test(words)),
      ),
    );
    return fold === undefined ? (
      shown
    ) : (
      <Disclosure summary={fold} open={found}>
        {shown}
      </Disclosure>
    );
  });
  return <>{groups}</>;
}

interface TurnProps {
  chapter: Chapter;
  view: View;
  turn: TurnView;
  /** The scores to show. */
  metrics: string[];
  pattern: RegExp | undefined;
  readings: DebateRecord['readings'];
  /** Whose turn it is, when two debates are shown. */
  caption?: string;
  /** How this turn is the first to differ from the other debate's. */
  difference?: string;
}

export function Turn({
  chapter,
  view,
  turn,
  metrics,
  pattern,
  readings = [],
  caption,
  difference,
}: TurnProps): JSX.Element {
  const { number, title, mark, rows } = turn;
  const spec = chapter.marks?.[mark ?? ''];
  const scores = metrics.flatMap((metric) => {
    const value = view.perTurn?.[metric]?.[number - 1];
    return value === undefined ? [] : [`${asTitle(metric)} ${scoreText(metric, value ?? undefined)}`];
  });
  const classes = ['card turn', spec?.alarming && 'alarming', difference && 'differs'];
  return (
    <section class={classes.filter(Boolean).join(' ')} data-turn={number} data-mark={mark} tabIndex={-1}>
      {difference && <p class="difference">{difference}</p>}
      {caption && <p class="whose">{[caption, ...scores].join(' · ')}</p>}
      {title && (
        <div class="card-head">
          <h2>
            {title}
            {mark && (
              <>
                {' '}
                <MarkKey chapter={chapter} mark={mark} /> {asTitle(mark)}
                {spec && <span class="quiet">: {spec.meaning}</span>}
              </>
            )}
          </h2>
          {!caption && <span class="note">{scores.join(' · ')}</span>}
        </div>
      )}
      <Rows rows={rows} view={view} pattern={pattern} />
      {readings
        .filter((each) => each.turn === number)
        .map(({ speaker, reading, quote }) => (
          <p class="note reading">
            <bdi>{speaker}</bdi> was read as <b>{reading}</b>
            {quote && ', from: '}
            {quote && <q dir="auto">{quote}</q>}
          </p>
        ))}
    </section>
  );
}
