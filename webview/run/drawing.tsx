import './drawing.css';
import type { VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { describeFinding } from '../../src/format/history.js';
import { formatNumber } from '../../src/format/wording.js';
import { drawingAt, drawingOfAnswer } from '../../src/records/drawings.js';
import { exportSvg } from '../charts/figure/exports.js';
import { QuietButton } from '../shell/buttons.js';
import type { RunProps } from './model.js';
import type { Portrayal } from './portraits.js';

export const MALFORMED = 'draw returned SVG that is not well-formed. Close each tag, and write & as &amp;.';

interface Props extends RunProps {
  /** The chosen moment, in evaluations; without it, the newest. */
  at?: number;
  /** Stands in for the log's drawings. */
  portrayal?: Portrayal;
  children: VNode;
}

/** Puts what the file's `draw` made of the best solution beside `children`. */
export function WithDrawing({ run: { state }, send, at, portrayal, children }: Props): VNode {
  const [isLarge, setLarge] = useState(false);
  const [malformed, setMalformed] = useState<string | undefined>(undefined);
  const drawing = portrayal
    ? state.best && { ...state.best, svg: portrayal.portrait?.svg }
    : drawingAt(state, at);
  const isWithheld =
    portrayal && (portrayal.cannotRun || portrayal.needsConsent || portrayal.failure !== undefined);
  const isAwaited = portrayal && !portrayal.portrait && !isWithheld;
  // The last picture stays, faintly, until the next has come.
  const last = useRef<string | undefined>(undefined);
  const svg = (last.current = isAwaited ? last.current : drawing?.svg);
  const source = useMemo(() => svg && imageSource(svg), [svg]);
  if (!drawingAt(state)?.svg && !state.drawings?.some((each) => each.svg)) return children;

  const isScored = drawing && !state.start.objectives;
  const score = isScored
    ? `${formatNumber(drawing.fitness ?? NaN, 6)} ${describeFinding(drawing)}`
    : undefined;
  const caption =
    score ?? (drawing && (portrayal || drawingOfAnswer(state) ? 'The answer' : 'An earlier answer'));
  let lack: string | undefined;
  if (!drawing) lack = 'Nothing was drawn this early.';
  else if (isWithheld) lack = 'This solution is not drawn.';
  else if (!svg && isAwaited) lack = 'Drawing…';
  else if (!svg) lack = 'draw failed on this solution.';
  else if (malformed === svg) lack = MALFORMED;
  return (
    <div class="drawn" data-large={isLarge}>
      {children}
      <figure class="drawing" aria-busy={isAwaited}>
        {lack ? (
          <p class="muted" data-test="no-drawing">
            {lack}
          </p>
        ) : (
          <img
            data-test="drawing"
            src={source}
            alt={`The file’s drawing of ${score ? `the solution with fitness ${score}` : caption?.toLowerCase()}`}
            onError={() => setMalformed(svg)}
          />
        )}
        <figcaption>
          <span class="muted" data-test="drawing-caption" title={score && `Fitness ${score}`}>
            {caption}
          </span>
          <QuietButton
            name="drawing-size"
            hint="Enlarge the drawing"
            aria-label="Enlarge the drawing"
            pressed={isLarge}
            onClick={() => setLarge(!isLarge)}
          >
            ⤢
          </QuietButton>
          <QuietButton
            name="drawing-svg"
            hint="Save the drawing of the answer"
            disabled={!(portrayal ? drawing : drawingOfAnswer(state))?.svg}
            onClick={() => (portrayal && svg ? exportSvg('Answer', svg) : send({ type: 'exportDrawing' }))}
          >
            SVG
          </QuietButton>
        </figcaption>
      </figure>
    </div>
  );
}

/** In an <img>, an SVG runs no script and loads nothing. */
export function imageSource(svg: string): string {
  // `encodeURIComponent` throws on half of a surrogate pair.
  const wellFormed = svg.replace(/\p{Surrogate}/gu, '\uFFFD');
  return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(wellFormed)}`;
}
