// Which Python a `program` means.
import { basename } from 'node:path';
import which from 'which';
import { programs } from '../../evaluation/programs.js';

const ANY_PYTHON = /^python3?$/;
const INTERPRETER = /^py(thon[\d.]*)?(\.\w+)?$/i;
const FAILED_IMPORT = /^(ModuleNotFound|Import)Error\b/m;
/** Windows puts `python` and `python3` here even where none is installed, as shortcuts to its Store. */
const STORE_SHORTCUT = /\\Microsoft\\WindowsApps\\/i;

export const SELECT_HINT = 'To use another, run "Python: Select Interpreter".';

/** The file to start for `python3` or `python`. Any other command is returned as it is. */
export function withPython(command: string): string {
  if (!ANY_PYTHON.test(command)) return command;
  const { selectedPython } = programs();
  if (selectedPython || process.platform !== 'win32') return selectedPython ?? command;
  // Few Pythons for Windows have a `python3`, and that of python.org has only `py` on the PATH by default.
  const installed = [command, 'python', 'py']
    .flatMap((name) => which.sync(name, { all: true, nothrow: true }) ?? [])
    .find((path) => !STORE_SHORTCUT.test(path));
  return installed ?? command;
}

/** A line that names the interpreter if `errors` tell of a failed import, since the package is often in another one. */
export function explainFailedImport(file: string, errors: string): string {
  if (!INTERPRETER.test(basename(file)) || !FAILED_IMPORT.test(errors)) return '';
  const named = `\nThe interpreter was ${which.sync(file, { nothrow: true }) ?? file}.`;
  return file === programs().selectedPython ? `${named} ${SELECT_HINT}` : named;
}
