import { SourceMap } from 'node:module';
import { extname } from 'node:path';
import type { AnyNode, Node, ObjectExpression } from 'acorn';
import { full } from 'acorn-walk';
import { transform } from 'esbuild';
import { parse, WALKER } from './syntax-tree.js';

const GROWING = ['trials', 'grid', 'configurations'];
const ACTS = /Call|New|Assignment|Update|Await|Tagged/;

/**
 * A fitness file's text without its sweep's `trials`, `grid` and `configurations`, and without the plain constants that
 * only those use. They decide which trials run, and not what a trial does. If the code reads `sweep`, nothing is left out.
 */
export async function withoutCells(source: string, path: string): Promise<string> {
  const text = source.replace(/\r\n?|[\u2028\u2029]/g, '\n');
  // Acorn reads no TypeScript, so places are found in the JavaScript and mapped back.
  const { code, map } = await transform(text, {
    loader: extname(path).toLowerCase().endsWith('ts') ? 'ts' : 'js',
    target: 'es2025',
    sourcemap: true,
    tsconfigRaw: { compilerOptions: { experimentalDecorators: /^\s*@|\(@/m.test(text) } },
  });
  const tree = parse(code, {
    allowImportExportEverywhere: true,
    allowAwaitOutsideFunction: true,
    allowReturnOutsideFunction: true,
  });
  const nodes: AnyNode[] = [];
  full(tree, (node) => void nodes.push(node), WALKER);
  const roots = tree.body.flatMap(topOf);
  const sweeps = roots.flatMap(sweepOf);
  const isRead = nodes.some(
    (node) =>
      nameOf(node) === 'sweep' &&
      (node.type === 'Identifier' || node.type === 'MemberExpression') &&
      !roots.some((root) => root.start === node.start),
  );
  if (sweeps.length !== 1 || isRead) return text;

  const [{ properties, start, end }] = sweeps;
  const cut: Node[] = properties.filter((each) => each.type === 'Property' && GROWING.includes(nameOf(each)));
  const isInside = (node: Node, outer: Node): boolean => node.start >= outer.start && node.end <= outer.end;
  const exported = tree.body.flatMap((each) =>
    each.type === 'ExportNamedDeclaration' ? each.specifiers.map(({ local }) => nameOf(local)) : [],
  );
  const spans: [from: number, to: number, text: string][] = [];
  const placeOf = placesIn(text, code, map);
  for (const [index, statement] of [...tree.body.entries()].reverse()) {
    if (statement.type !== 'VariableDeclaration' || index + 1 === tree.body.length) continue;
    const names = statement.declarations.map(({ id }) => nameOf(id));
    const uses = nodes.filter((node) => node.type === 'Identifier' && names.includes(node.name));
    const outside = uses.filter((use) => !isInside(use, statement));
    const servesOnlyCells =
      outside.length > 0 &&
      outside.every((use) => cut.some((each) => isInside(use, each))) &&
      names.every((name) => name && !exported.includes(name)) &&
      !nodes.some((node) => isInside(node, statement) && ACTS.test(node.type));
    if (!servesOnlyCells) continue;
    cut.push(statement);
    const [from, to] = [statement, tree.body[index + 1]].map((each) => placeOf(each.start));
    // The place of an exported declaration is after the word `export`.
    spans.push([from, to, /export\s+$/.exec(text.slice(from, to))?.[0] ?? '']);
  }
  const bounds = [...properties.map((each) => each.start), end - 1].map(placeOf);
  const kept = properties.flatMap((each, index) =>
    cut.includes(each) ? [] : text.slice(bounds[index], bounds[index + 1]).replace(/,?\s*$/, ''),
  );
  spans.push([placeOf(start) + 1, bounds[properties.length], kept.join()]);
  if ([...bounds, ...spans.flatMap(([from, to]) => [from, to])].some(Number.isNaN)) return text;
  return spans
    .sort(([a], [b]) => b - a)
    .reduce((rest, [from, to, instead]) => rest.slice(0, from) + instead + rest.slice(to), text);
}

/** The declarations and assignments of a statement, or the members of the object that it exports. */
function topOf(statement: AnyNode): AnyNode[] {
  if (statement.type === 'ExportNamedDeclaration' || statement.type === 'ExportDefaultDeclaration')
    return statement.declaration ? topOf(statement.declaration) : [];
  if (statement.type === 'VariableDeclaration') return statement.declarations;
  if (statement.type === 'ObjectExpression') return statement.properties;
  if (statement.type !== 'ExpressionStatement' || statement.expression.type !== 'AssignmentExpression')
    return [];
  const { left, right } = statement.expression;
  return nameOf(left) === 'exports' ? topOf(right) : [statement.expression];
}

/** The object that a node gives the name `sweep`. */
function sweepOf(node: AnyNode): ObjectExpression[] {
  const [name, value] =
    node.type === 'VariableDeclarator'
      ? [node.id, node.init]
      : node.type === 'AssignmentExpression'
        ? [node.left, node.right]
        : [node, node.type === 'Property' ? node.value : undefined];
  return nameOf(name) === 'sweep' && value?.type === 'ObjectExpression' ? [value] : [];
}

function nameOf(node?: AnyNode | null): string {
  if (node?.type === 'Property') return node.computed ? '' : nameOf(node.key);
  if (node?.type === 'MemberExpression') return node.computed ? '' : nameOf(node.property);
  return node?.type === 'Identifier' ? node.name : node?.type === 'Literal' ? String(node.value) : '';
}

/** From an index in `code` to one in `text`, or to NaN where the map has no entry. */
function placesIn(text: string, code: string, map: string): (index: number) => number {
  const origins = new SourceMap(JSON.parse(map));
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  return (index) => {
    const before = code.slice(0, index).split('\n');
    const [line, column] = [before.length - 1, before[before.length - 1].length];
    const entry = origins.findEntry(line, column);
    const isExact =
      'originalLine' in entry && entry.generatedLine === line && entry.generatedColumn === column;
    return isExact ? starts[entry.originalLine] + entry.originalColumn : NaN;
  };
}
