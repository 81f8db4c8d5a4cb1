import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Figure } from '../../report/figure.js';
import { linkTo } from '../../report/links.js';
import { intervalText, valueText } from '../../../core/text/scores.js';
import { Disclosure, Scroller, Table } from '../parts.js';
import { draw, standalone } from './draw.js';

function download(figure: Figure): void {
  const link = document.createElement('a');
  const svg = new XMLSerializer().serializeToString(standalone(figure, document));
  link.href = URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' }));
  link.download = `${figure.id}.svg`;
  link.click();
  URL.revokeObjectURL(link.href);
}

function Chart({ figure }: { figure: Figure }): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = holder.current;
    const room = element?.parentElement;
    if (!element || !room) return undefined;
    let width = 0;
    const redraw = (): void => {
      if (room.clientWidth !== width) element.replaceChildren(draw(figure, (width = room.clientWidth)));
    };
    // Drawing changes the height of what is observed, which must wait for the next frame.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => room.isConnected && redraw()));
    observer.observe(room);
    redraw();
    return () => observer.disconnect();
  }, [figure]);
  return (
    <Scroller label={`Chart: ${figure.title}`}>
      <div ref={holder} class="chart" aria-hidden="true" />
    </Scroller>
  );
}

function Numbers({ figure }: { figure: Figure }): JSX.Element {
  const { title, panels, categoryLabel, seriesLabel, countLabel = 'Trials' } = figure;
  const first = panels.some((panel) => panel.title) ? 0 : 1;
  const header = ['Panel', categoryLabel, seriesLabel, 'Value', '95% interval', countLabel].slice(first);
  const rows = panels.flatMap((panel) =>
    panel.marks.map(({ category, series, debates, value, interval, n }) => {
      const link = <a href={debates && linkTo('debates', debates)}>{valueText(value, panel.percent)}</a>;
      return [panel.title, category, series, link, intervalText(interval, panel.percent), String(n)].slice(first);
    }),
  );
  return <Table label={`Numbers: ${title}`} header={header} rows={rows} numbers={3} />;
}

export function FigureCard({ figure }: { figure: Figure }): JSX.Element {
  return (
    <section class="card figure" data-figure={figure.id}>
      <div class="card-head">
        <h2>{figure.title}</h2>
        <button type="button" aria-label={`Download SVG: ${figure.title}`} onClick={() => download(figure)}>
          Download SVG
        </button>
      </div>
      <p class="quiet">{figure.howToRead}</p>
      <Chart figure={figure} />
      {figure.notes?.map((note) => (
        <p class="note">{note}</p>
      ))}
      {figure.glossary && (
        <Disclosure summary={`What each ${figure.categoryLabel.toLowerCase()} says`}>
          <dl class="facts">
            {figure.glossary.flatMap(([term, meaning]) => [<dt>{term}</dt>, <dd dir="auto">{meaning}</dd>])}
          </dl>
        </Disclosure>
      )}
      <Disclosure summary="Show the numbers">
        <Numbers figure={figure} />
      </Disclosure>
    </section>
  );
}
