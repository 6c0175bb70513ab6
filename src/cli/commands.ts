import { Command, type ErrorOptions } from 'commander';
import { VERSION } from '../node/system/installation.js';
import { didYouMean } from '../space/suggestions.js';
import { addAnalyzeCommand } from './analyze-command.js';
import { reportError } from './errors.js';
import { addExportCommand } from './export-command.js';
import { joinBooleanValues } from './flags.js';
import { addMergeCommand } from './merge-command.js';
import { addAskCommand, addTellCommand } from './outside-commands.js';
import { addResumeCommand } from './resume-command.js';
import { addRunCommand } from './run-command.js';
import { addShowCommand } from './show-command.js';
import { addSweepCommand } from './sweep-command.js';

/** Suggests a flag or a command by our rule, since Commander's offers whatever is nearest. */
class SuggestingCommand extends Command {
  override createCommand(name?: string): Command {
    return new SuggestingCommand(name);
  }

  override error(message: string, details?: ErrorOptions): never {
    const [, kind, typed] = /^error: unknown (option|command) '([^=']*)/.exec(message) ?? [];
    if (!kind) return super.error(message, details);
    const help = this.createHelp();
    const names =
      kind === 'option'
        ? help.visibleOptions(this).flatMap(({ long }) => long ?? [])
        : help.visibleCommands(this).map((command) => command.name());
    return super.error(`${message}.${didYouMean(typed, names) || ` --help lists the ${kind}s.`}`, details);
  }
}

const program = new SuggestingCommand('pbil')
  .showSuggestionAfterError(false)
  .description('Find the best subset, ordering, settings or bit string for a function that you can score.')
  .version(VERSION)
  .exitOverride();
for (const addCommand of [
  addRunCommand,
  addResumeCommand,
  addAskCommand,
  addTellCommand,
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
