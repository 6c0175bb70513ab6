import type { Search } from '../../search/search.js';
import type { Control } from '../process/control.js';

/** `search.advance`, during which the supervisor watches for a call that hangs. */
export async function advanceWatched(
  { control }: { control: Control },
  search: Search,
  untilEvaluation?: number,
  untilGeneration?: number,
): Promise<void> {
  const secondsLeft = (search.options.maxSeconds ?? Infinity) - search.seconds;
  control.watch = { patience: search.patienceSeconds, deadline: Date.now() + 1000 * secondsLeft };
  control.isSearching = true;
  try {
    await search.advance(untilEvaluation, untilGeneration);
  } finally {
    control.isSearching = false;
  }
}
