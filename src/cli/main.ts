#!/usr/bin/env node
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

// A reader such as `head` may close the pipe early, which is no fault.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

const args = joinBooleanValues(process.argv.slice(2));
program.parseAsync(args, { from: 'user' }).catch((error: unknown) => {
  process.exitCode = reportError(error, args.includes('--json'));
});
