import './drawing.css';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { formatCount, formatNumber } from '../../src/format/wording.js';
import { drawingAt, drawingOfAnswer } from '../../src/records/drawings.js';
import { QuietButton } from '../shell/buttons.js';
import type { RunProps } from './model.js';

interface Props extends RunProps {
  /** The chosen moment, in evaluations; without it, the newest. */
  at?: number;
  children: VNode;
}

/** Puts what the file's `draw` made of the best solution beside `children`. */
export function WithDrawing({ run: { state }, send, at, children }: Props): VNode {
  const [isLarge, setLarge] = useState(false);
  const [malformed, setMalformed] = useState<string | undefined>(undefined);
  const drawing = drawingAt(state, at);
  const svg = drawing?.svg;
  // In an <img>, an SVG runs no script and loads nothing.
  const source = useMemo(
    () => svg && `data:image/svg+xml;charset=utf-8,${encodeURIComponent(wellFormed(svg))}`,
    [svg],
  );
  if (!drawingAt(state)?.svg && !state.drawings?.some((each) => each.svg)) return children;

  const caption =
    drawing && `${formatNumber(drawing.fitness, 6)} at evaluation ${formatCount(drawing.evaluation)}`;
  let lack: string | undefined;
  if (!drawing) lack = 'Nothing was drawn this early.';
  else if (!svg) lack = 'draw failed on this solution.';
  else if (malformed === svg)
    lack = 'draw returned SVG that is not well-formed. Close each tag, and write & as &amp;.';
  return (
    <div class="drawn" data-large={isLarge}>
      {children}
      <figure class="drawing">
        {lack ? (
          <p class="muted" data-test="no-drawing">
            {lack}
          </p>
        ) : (
          <img
            data-test="drawing"
            src={source}
            alt={`The file’s drawing of the solution with fitness ${caption}`}
            onError={() => setMalformed(svg)}
          />
        )}
        <figcaption>
          <span class="muted" data-test="drawing-caption" title={caption && `Fitness ${caption}`}>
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
            disabled={!drawingOfAnswer(state)?.svg}
            onClick={() => send({ type: 'exportDrawing' })}
          >
            SVG
          </QuietButton>
        </figcaption>
      </figure>
    </div>
  );
}

/** `encodeURIComponent` throws on half of a surrogate pair. */
function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, '\uFFFD');
}
