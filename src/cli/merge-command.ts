import type { Command } from 'commander';
import { countOf } from '../format/wording.js';
import type { SweepResults } from '../node/messages/sweep.js';
import { numberOf, readSweepKeeping } from '../node/sweep/store.js';
import type { TrialOutcome } from '../records/sweep.js';
import { outcomeOf } from '../statistics/trials.js';
import { EXIT } from './errors.js';
import { printSweep } from './sweep-summary.js';
import { abbreviate, tell } from './terminal.js';

const LISTED_CELLS = 20;

export function addMergeCommand(program: Command): void {
  program
    .command('merge')
    .description("Join a sweep's shards into one table; fails if a trial is missing, mismatched or failed")
    .argument('<folder>', "the sweep's folder, with every shard's files")
    .option('--json', 'Print the result as one JSON object')
    .action(async (folder: string, flags: { json?: boolean }) => {
      const results = await readSweepKeeping(folder, outcomeOf);
      const { missing, failed } = await printSweep(results, flags.json === true);
      if (missing > 0)
        tell(
          [
            `error: ${countOf(missing, 'trial')} missing. Run the sweep or its shards again.`,
            ...gapsOf(results),
          ].join('\n  '),
        );
      if (missing + failed + results.mismatches.length > 0) process.exitCode = EXIT.code;
    });
}

function gapsOf({ plan, trials }: SweepResults<TrialOutcome>): string[] {
  const present = new Set(trials.map((trial) => numberOf(plan, trial)));
  const gaps = plan.cells.flatMap(({ name }, cell) => {
    const absent = Array.from({ length: plan.trials }, (_, trial) => trial).filter(
      (trial) => !present.has(numberOf(plan, { cell, trial })),
    );
    return absent.length > 0 ? `'${name}' lacks ${abbreviate(absent.join(', '), 100)}` : [];
  });
  return gaps.length > LISTED_CELLS ? [...gaps.slice(0, LISTED_CELLS), '…'] : gaps;
}
