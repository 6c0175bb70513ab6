import './figure.css';
import type { CSSProperties, VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { QuietButton } from '../../shell/buttons.js';
import { useTheme } from '../../shell/page.js';
import { terms } from '../../shell/table.js';
import { Caption } from './caption.js';
import { ChartCanvas, type Painted } from './chart-canvas.js';
import { DataTable } from './data-table.js';
import { exportChart, offerExport, type Exportable } from './exports.js';
import type { FigureKind, LineChart } from '../toolkit/picture.js';
import { sheetOfOne } from '../toolkit/sheet.js';

const POINTER_GAP = 14;
const EXPORTS = [
  ['png', 'Save the chart for print, as an image'],
  ['svg', 'Save the chart for print, as lines and text'],
  ['csv', 'Save the data'],
] as const;

interface Props<Scene> {
  kind: FigureKind<Scene>;
  /** The chart is drawn again when this, `kind` or the theme is another object. */
  scene: Scene;
  /** While this stays the same object, a new scene keeps the axes and datasets, and is drawn faster. */
  layout?: object;
  /** Puts a line at this value of the horizontal axis, without drawing the chart again. */
  cursor?: number;
  /** They come before the chart's own buttons. */
  controls?: VNode;
  class?: string;
  style?: CSSProperties;
}

/** A titled chart with a readout, a table and exports. */
export function Figure<Scene>(props: Props<Scene>): VNode {
  const { kind, scene, layout, cursor, controls, class: more = '', style } = props;
  const { name, title } = kind;
  const theme = useTheme();
  const picture = useMemo(() => kind.picture(scene, theme), [kind, scene, theme]);
  const [painted, setPainted] = useState<Painted | undefined>(undefined);
  const [tabular, setTabular] = useState(false);
  const [tall, setTall] = useState(false);
  const table = useMemo(() => tabular && picture.table(), [tabular, picture]);
  const canvas = useRef<HTMLCanvasElement>(null);
  const drawing = useRef<{ on?: ChartCanvas; layout?: object; theme?: object }>({}).current;

  useLayoutEffect(() => {
    drawing.on ??= new ChartCanvas(canvas.current as HTMLCanvasElement, setPainted);
    drawing.on.show(picture, theme, !!layout && layout === drawing.layout && theme === drawing.theme);
    Object.assign(drawing, { layout, theme });
  }, [picture]);
  useLayoutEffect(() => () => drawing.on?.destroy(), []);

  const exportable: Exportable = {
    title: kind.exportTitle ?? title,
    sheet: () => sheetOfOne(kind, scene, painted ? painted.chart.height / painted.chart.width : 0),
    table: () => picture.table(),
  };
  return (
    <figure
      class={`figure ${name} ${more}`}
      style={style}
      data-tall={tall}
      ref={(node) => void (node && offerExport(node, exportable))}
    >
      <figcaption>
        <h2>{title}</h2>
        <div class="actions" role="group" aria-label={title}>
          {controls}
          <span class="taller">
            <QuietButton
              name={`${name}-taller`}
              hint="Give the chart its full height, with room for more names"
              pressed={tall}
              onClick={() => setTall(!tall)}
            >
              Taller
            </QuietButton>
          </span>
          <QuietButton
            name={`${name}-table`}
            hint="Show the data in place of the chart"
            pressed={tabular}
            onClick={() => setTabular(!tabular)}
          >
            Table
          </QuietButton>
          {EXPORTS.map(([format, hint]) => (
            <QuietButton
              name={`${name}-${format}`}
              hint={hint}
              onClick={() => exportChart(exportable, format)}
            >
              {format.toUpperCase()}
            </QuietButton>
          ))}
        </div>
        <Caption name={name} text={painted?.caption} width={painted?.chart.width} />
      </figcaption>
      <div class="plot">
        <canvas
          ref={canvas}
          data-test={name}
          tabIndex={0}
          // This role makes a screen reader pass the arrow keys on.
          role="application"
          aria-roledescription="chart"
          aria-label={`${title}. ${kind.keys ?? 'Arrow keys read values.'}`}
        />
        {painted && cursor !== undefined && <Cursor chart={painted.chart} at={cursor} />}
        {painted && <Readout {...painted} />}
        {table && <DataTable title={title} name={`${name}-data`} table={table} cursor={cursor} />}
      </div>
    </figure>
  );
}

function Cursor({ chart: { scales, chartArea }, at }: { chart: LineChart; at: number }): VNode | null {
  if (at < scales.x.min || at > scales.x.max) return null;
  const translate = `${scales.x.getPixelForValue(at)}px ${chartArea.top}px`;
  const ahead = `${chartArea.right - scales.x.getPixelForValue(at)}px`;
  return <div class="cursor" style={{ translate, height: `${chartArea.height}px`, '--ahead': ahead }} />;
}

/** The hover box. It stays on the page while hidden, since screen readers announce only changes to a live region. */
function Readout({ chart, pointed }: Painted): VNode {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!pointed || !box.current) return;
    const { offsetWidth, offsetHeight, style } = box.current;
    const { x, y } = pointed.pointer;
    style.translate = `${beside(x, offsetWidth, chart.width)}px ${beside(y, offsetHeight, chart.height)}px`;
  }, [pointed]);
  return (
    <div
      ref={box}
      class="readout"
      data-test="readout"
      hidden={!pointed}
      aria-live={pointed?.byKey ? 'polite' : 'off'}
    >
      <strong>{pointed?.reading.title}</strong>
      <dl>{terms(pointed?.reading.rows ?? [])}</dl>
    </div>
  );
}

/** After the pointer if the box fits there, or else before it. */
function beside(pointer: number, size: number, room: number): number {
  const fits = pointer + POINTER_GAP + size <= room;
  return Math.round(Math.max(0, fits ? pointer + POINTER_GAP : pointer - POINTER_GAP - size));
}
