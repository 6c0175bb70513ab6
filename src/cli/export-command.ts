import { type Command, Option } from 'commander';
import { exportRunCsv } from '../runner/export-run.js';
import { displayPath } from './errors.js';
import { tell } from './terminal.js';

export function addExportCommand(program: Command): void {
  program
    .command('export')
    .description('Write a run log in another format')
    .argument('<log>', 'the log file')
    .addOption(new Option('--format <format>', 'The format').choices(['csv']).default('csv'))
    .requiredOption('--out <path>', 'The file to write')
    .action(async (log: string, { out }: { out: string }) => {
      await exportRunCsv(log, out);
      tell(`Wrote ${displayPath(out)}`);
    });
}
