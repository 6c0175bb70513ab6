import { readFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { type AnyNode, getLineInfo, type Program } from 'acorn';
import { simple } from 'acorn-walk';
import { nearestFile } from '../system/paths.js';
import { parse, WALKER } from './syntax-tree.js';

/** As long as `import`, so that columns stay true. */
const IMPORT_NAME = '$pbilI';

/** A `require` or `import()` of a plain name. */
interface Load {
  by: 'require' | 'import';
  name: string;
  line: number;
  column: number;
}

/**
 * Bundled code is in strict mode, and CommonJS need not be. So the bundle gets this stand-in, which runs the file's own
 * text and still bundles what that names. Undefined for what is no CommonJS, a file with a syntax error included.
 */
export function commonJsStandIn(text: string, filename: string): string | undefined {
  const extension = extname(filename).toLowerCase();
  const mayBe =
    extension === '.cjs' ||
    (extension === '.js' && /\b(exports|require)\b/.test(text) && !isInModulePackage(filename));
  const tree = mayBe && parseCommonJs(text);
  if (!tree) return undefined;

  const loads: Load[] = [];
  let runnable = text.replace(/^#!/, '//');
  const note = (by: Load['by'], { start }: AnyNode, argument?: AnyNode): void => {
    const isPlainTemplate = argument?.type === 'TemplateLiteral' && argument.expressions.length === 0;
    const name = isPlainTemplate
      ? argument.quasis[0].value.cooked
      : argument?.type === 'Literal' && argument.value;
    if (typeof name === 'string') loads.push({ by, name, ...getLineInfo(text, start) });
  };
  simple(
    tree,
    {
      CallExpression(call) {
        if (call.callee.type === 'Identifier' && call.callee.name === 'require')
          note('require', call, call.arguments[0]);
      },
      ImportExpression(call) {
        note('import', call, call.source);
        runnable =
          runnable.slice(0, call.start) + IMPORT_NAME + runnable.slice(call.start + IMPORT_NAME.length);
      },
    },
    WALKER,
  );
  const file = JSON.stringify({ filename, text: runnable, importName: IMPORT_NAME });
  return `__pbilModules.runCommonJs(module, { known: { ${methodsFor(loads)} }, ...${file} });`;
}

function isInModulePackage(filename: string): boolean {
  const manifest = nearestFile(dirname(filename), 'package.json');
  return manifest !== undefined && /"type"\s*:\s*"module"/.test(readFileSync(manifest, 'utf8'));
}

function parseCommonJs(text: string): Program | undefined {
  try {
    return parse(text, { allowReturnOutsideFunction: true });
  } catch {
    return undefined;
  }
}

/**
 * Each call stands on its own line of the file, so that a failure points there. Inside a `try`, esbuild leaves a name
 * that it cannot find to fail when it is loaded, as under Node.
 */
function methodsFor(loads: Load[]): string {
  let reached = 1;
  const methods = loads
    .sort((a, b) => a.line - b.line)
    .map(({ by, name, line, column }) => {
      const gap = '\n'.repeat(line - reached) + ' '.repeat(line > reached ? column : 0);
      reached = line;
      const [async, wait] = by === 'import' ? ['async', 'await'] : ['', ''];
      const call = `${wait}${gap || ' '}${by}(${JSON.stringify(name)})`;
      return `${async} ${JSON.stringify(`${by} ${name}`)}() { try { return (${call}); } catch (error) { throw error; } }`;
    });
  return methods.join(', ');
}
