// Writes dist/types: the declarations that the entry points reach, with a comment on each option.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { build } from 'esbuild';
import ts from 'typescript';
import { createSpeller } from './spell-out-types.mjs';

const FOLDER = 'dist/types';
const ENTRY_POINTS = ['index.d.ts', 'node.d.ts', 'benchmarks/index.d.ts'];

export async function writeTypes() {
  const declarations = emitDeclarations();
  const optionsFile = resolve(FOLDER, 'algorithms/options.d.ts');
  declarations.set(optionsFile, await withOptionComments(declarations.get(optionsFile)));

  rmSync(FOLDER, { recursive: true, force: true });
  const reached = new Set(ENTRY_POINTS.map((name) => resolve(FOLDER, name)));
  for (const file of reached) {
    const text = declarations.get(file);
    for (const { fileName } of ts.preProcessFile(text).importedFiles) {
      if (!fileName.startsWith('.'))
        throw new Error(`${file} imports ${fileName}, which users may not have.`);
      reached.add(resolve(dirname(file), fileName.replace(/\.js$/, '.d.ts')));
    }
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
}

/** Their text by absolute path. */
function emitDeclarations() {
  const { fileNames, options } = ts.getParsedCommandLineOfConfigFile(
    resolve('scripts/tsconfig.types.json'),
    {},
    ts.sys,
  );
  const declarations = new Map();
  const program = ts.createProgram(fileNames, options);
  const spellOut = createSpeller(program);
  const { diagnostics } = program.emit(undefined, (file, text, _mark, _onError, [source]) =>
    declarations.set(resolve(file), spellOut(source, text)),
  );
  if (diagnostics.length > 0)
    throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
  return declarations;
}

/** `Options` maps over `OPTIONS`, so an editor shows the comments of its members. */
async function withOptionComments(text) {
  const { outputFiles } = await build({
    entryPoints: ['src/algorithms/options.ts'],
    bundle: true,
    format: 'esm',
    write: false,
  });
  const { OPTIONS } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  const plain = (words) => words.replace(/[_*]/g, '\\$&');
  return text.replace(/(?<=const OPTIONS: \{)[^]*?^\};/m, (members) =>
    members.replace(/^ {4}(\w+):/gm, (member, name) => {
      const { summary, expects, fallback } = OPTIONS[name];
      const comment = plain(`${summary}. It must be ${expects}.`);
      return `    /**\n     * ${comment}\n     *\n     * Default: ${plain(fallback)}.\n     */\n${member}`;
    }),
  );
}
