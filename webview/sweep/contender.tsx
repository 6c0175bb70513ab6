import type { ComponentChildren, VNode } from 'preact';
import { formatP } from '../../src/format/sweep-phrases.js';
import { MAX_COMPARED, type CellRow } from '../../src/protocol/sweep.js';
import { colourOf } from '../charts/toolkit/series.js';
import { useTheme } from '../shell/page.js';
import { toggled, type SweepProps } from './model.js';

type Standing = Pick<CellRow, 'name' | 'best' | 'beaten' | 'versusBest'>;

interface Props extends Pick<SweepProps, 'focus' | 'refocus'> {
  index: number;
  standing: Standing;
  /** Its name. */
  children: ComponentChildren;
}

/** The heading of a row: a tick that puts it in the charts, and how it stands against the best. */
export function Contender({ index, standing, focus: { compared }, refocus, children }: Props): VNode {
  const slot = compared.indexOf(index);
  const theme = useTheme();
  return (
    <th scope="row">
      <div class="cell-name">
        <label>
          <input
            type="checkbox"
            aria-label={`Compare ${standing.name}`}
            checked={slot >= 0}
            disabled={slot < 0 && compared.filter((each) => each !== null).length >= MAX_COMPARED}
            style={{ accentColor: slot < 0 ? '' : colourOf(slot, theme) }}
            onChange={() => refocus({ compared: toggled(compared, index) })}
          />
        </label>
        {children}
      </div>
      <div
        class={standing.best ? 'placing' : 'placing muted'}
        title={
          standing.versusBest === undefined
            ? undefined
            : `Corrected p against the best: ${formatP(standing.versusBest)}`
        }
      >
        {describe(standing)}
      </div>
    </th>
  );
}

function describe({ best, beaten, versusBest }: Standing): string {
  if (best) return '★ Best';
  if (versusBest === undefined) return '';
  return beaten ? 'clearly worse' : 'not clearly worse';
}
