import { drawingAt, drawingOfAnswer } from '../../records/drawings.js';
import type { RunState } from '../../records/state.js';
import { UsageError } from '../../space/usage-error.js';
import { maskSecrets } from '../system/secrets.js';
import { type ExportOptions, writeExportFile } from './destination.js';

/** Writes what the file's `draw` made of the answer. */
export async function exportDrawing(
  state: RunState,
  outPath: string,
  options?: ExportOptions,
): Promise<void> {
  const svg = drawingOfAnswer(state)?.svg;
  if (svg === undefined) throw new UsageError(`This run has no drawing of its answer. ${whyNone(state)}`);
  await writeExportFile(outPath, `${maskSecrets(svg)}\n`, options);
}

function whyNone(state: RunState): string {
  const failure = drawingOfAnswer(state)?.failure;
  if (failure !== undefined) return `draw failed. ${failure}`;
  if ((state.best?.fitness ?? null) === null) return 'It has found no feasible solution.';
  return drawingAt(state)
    ? 'It has drawn only earlier solutions, and draws the answer when it ends. Resume it, or let it finish.'
    : 'Export draw(x) from the fitness file, and run it again.';
}
