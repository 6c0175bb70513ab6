import type { Theme } from '../../shell/theme.js';
import type { LegendEntry } from './picture.js';

const RAMP_WIDTH = 36;
const RAMP_HEIGHT = 8;
const LABELS = ['0', '½', '1'];
const LABEL_WIDTH = 18;

/** The legend "Probability of 1  0 ▬ ½ ▬ 1". In a narrow chart the title gets a row of its own. */
export function colourBar(
  theme: Theme,
  title: string,
  colourOf: (probability: number) => string,
): LegendEntry[] {
  const paint: LegendEntry['paint'] = (context, start, middle) => {
    context.textAlign = 'center';
    LABELS.forEach((label, i) => {
      const left = start + i * (LABEL_WIDTH + RAMP_WIDTH);
      context.fillStyle = theme.mutedText;
      context.fillText(label, left + LABEL_WIDTH / 2, middle);
      if (i === 0) return;
      for (let step = 0; step < RAMP_WIDTH; step++) {
        context.fillStyle = colourOf((i - step / (RAMP_WIDTH - 1)) / 2);
        // Each step covers part of the last, which leaves no seams in an SVG.
        context.fillRect(left - RAMP_WIDTH, middle - RAMP_HEIGHT / 2, RAMP_WIDTH - step, RAMP_HEIGHT);
      }
    });
  };
  return [{ name: title }, { name: '', width: 3 * LABEL_WIDTH + 2 * RAMP_WIDTH, paint }];
}
