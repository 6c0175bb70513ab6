import { type Command, Option } from 'commander';
import { type Domain, OPTION_NAMES, type OptionName, OPTIONS, parseOptions } from '../algorithms/options.js';
import type { Overrides } from '../problem/overrides.js';
import { parseGoal } from '../space/goal.js';
import { parseBitCount } from '../space/limits.js';

export function flagOf(name: OptionName): string {
  return `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

const isSwitch = (name: OptionName): boolean => OPTIONS[name].read(true) !== undefined;

export function addOptionFlags(command: Command, names: readonly OptionName[] = OPTION_NAMES): Command {
  for (const name of names) {
    const { summary, fallback } = OPTIONS[name];
    const help = `${summary} (default: ${fallback})`;
    const flag = flagOf(name);
    if (isSwitch(name)) command.option(flag, help).addOption(new Option(`--no-${flag.slice(2)}`).hideHelp());
    else if (name === 'params' || name === 'hold')
      command.option(`${flag} <name=value>`, `${help}; repeat it, or give JSON`, (text, earlier?: object) =>
        readNamed(name, text, earlier),
      );
    else command.option(`${flag} <value>`, help, (text) => readValue(text, OPTIONS[name]));
  }
  return command;
}

export function addProblemFlags(command: Command): Command {
  return addShapeFlags(command.option('--problem <name>', "Only this one of the file's sweep.problems"));
}

export function addShapeFlags(command: Command): Command {
  return command
    .option('--goal <goal>', "'maximize' or 'minimize', in place of the file's", (text) => parseGoal(text))
    .option('--bits <count>', 'The length of x, for a file that does not export it', (text) =>
      parseBitCount(readNumber(text) ?? text),
    );
}

export function overridesOf(flags: Record<string, unknown>): Overrides {
  const { problem, goal, bits } = flags as Overrides;
  return {
    problem,
    goal,
    bits,
    options: parseOptions(Object.fromEntries(OPTION_NAMES.map((name) => [name, flags[name]]))),
  };
}

/** Lets a switch take `true` or `false` without its swallowing the file name that may follow it. */
export function joinBooleanValues(args: string[]): string[] {
  const switches = OPTION_NAMES.filter(isSwitch).map(flagOf);
  const joined: string[] = [];
  for (let i = 0; i < args.length; i++) {
    const [flag, attached] = args[i].split('=');
    const value = (attached ?? args[i + 1])?.toLowerCase();
    if (switches.includes(flag) && (value === 'true' || value === 'false')) {
      joined.push(value === 'true' ? flag : `--no-${flag.slice(2)}`);
      if (attached === undefined) i++;
    } else joined.push(args[i]);
  }
  return joined;
}

export function readNumber(text: string): number | undefined {
  const value = Number(text.replaceAll('_', ''));
  return text.trim() === '' || Number.isNaN(value) ? undefined : value;
}

/** "0.1,0.9" or "[0.1, 0.9]"; an entry that is no number comes back undefined. */
export function readList(text: string): (number | undefined)[] {
  return text
    .replace(/^\[|\]$/g, '')
    .split(',')
    .map(readNumber);
}

/** "size=7" or '{"size": 7}', joined to the `earlier` ones. A value that is no JSON is text. */
function readNamed(option: 'params' | 'hold', text: string, earlier?: object): object {
  const parse = (json: string): unknown => {
    try {
      return JSON.parse(json);
    } catch {
      return json;
    }
  };
  const [, name, value] = /^([^{=]+)=(.*)$/s.exec(text) ?? [];
  return { ...earlier, ...parseOptions({ [option]: name ? { [name]: parse(value) } : parse(text) })[option] };
}

/** What fails every reading stays as typed, for the error to quote. */
function readValue(text: string, { read }: Domain<unknown>): unknown {
  return readNumber(text) ?? read(readList(text)) ?? text;
}
