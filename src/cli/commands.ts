import { Command } from 'commander';
import { VERSION } from '../runner/installation.js';
import { addAnalyzeCommand } from './analyze-command.js';
import { reportError } from './errors.js';
import { addExportCommand } from './export-command.js';
import { joinBooleanValues } from './flags.js';
import { addMergeCommand } from './merge-command.js';
import { addResumeCommand } from './resume-command.js';
import { addRunCommand } from './run-command.js';
import { addShowCommand } from './show-command.js';
import { addSweepCommand } from './sweep-command.js';

const program = new Command('pbil')
  .description('Optimise bit strings with PBIL and its relatives.')
  .version(VERSION)
  .exitOverride();
for (const addCommand of [
  addRunCommand,
  addResumeCommand,
  addShowCommand,
  addAnalyzeCommand,
  addSweepCommand,
  addMergeCommand,
  addExportCommand,
])
  addCommand(program);

/** Carries out a command line, and sets the exit status. */
export async function execute(words: string[]): Promise<void> {
  const args = joinBooleanValues(words);
  await program.parseAsync(args, { from: 'user' }).catch((error: unknown) => {
    process.exitCode = reportError(error, args.includes('--json'));
  });
}
