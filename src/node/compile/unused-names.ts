import { extname } from 'node:path';
import type { AnyNode } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import { transform } from 'esbuild';
import { CONSTRAINT_NAMES, EVERYDAY_MEMBERS, PROBLEM_MEMBERS } from '../../problem/problem.js';
import { parse, WALKER } from './syntax-tree.js';

/** What the text of a program shows about names that may have been meant as members of the problem. */
export interface UnusedNames {
  /** Declared at the top of the fitness file, and neither exported nor used. */
  forgotten: string[];
  /** Names for a constraint that no file does more with than to export. */
  idle: string[];
  /** Those of `idle` that the fitness file declares at its top. */
  local: string[];
  /** The modules of `export * from`, where the fitness file sets a goal but may get its target from one of them. */
  targetSources: string[];
}

const CANDIDATES: string[] = [
  ...PROBLEM_MEMBERS.filter((name) => !EVERYDAY_MEMBERS.includes(name)),
  ...CONSTRAINT_NAMES,
];
const CONSTRAINT = new RegExp(String.raw`\b(${CONSTRAINT_NAMES.join('|')})\b`);

export async function unusedNames(entry: string, sources: Record<string, string>): Promise<UnusedNames> {
  const others = Object.keys(sources).filter((path) => path !== entry && CONSTRAINT.test(sources[path]));
  const files = await Promise.all([entry, ...others].map((path) => namesIn(sources[path], path)));
  const [{ declared, exported, used, starred }] = files;
  const idle = CONSTRAINT_NAMES.filter((name) =>
    files.every((file) => !file.used.has(name) && !file.read.has(name)),
  );
  return {
    forgotten: CANDIDATES.filter((name) => declared.has(name) && !exported.has(name) && !used.has(name)),
    idle,
    targetSources: exported.has('goal') && !exported.has('target') ? [...starred] : [],
    local: idle.filter((name) => declared.has(name)),
  };
}

/** `exported` also has what is put into an object under its own name, `read` has the properties that are read, and `starred` the modules of `export *`. */
async function namesIn(
  text: string,
  path: string,
): Promise<Record<'declared' | 'exported' | 'used' | 'read' | 'starred', Set<string>>> {
  const isTypeScript = extname(path).toLowerCase().endsWith('ts');
  const { code } = await transform(text, {
    loader: isTypeScript ? 'ts' : 'js',
    target: 'es2025',
    tsconfigRaw: { compilerOptions: { experimentalDecorators: /^\s*@|\(@/m.test(text) } },
  });
  const [declared, exported, used, read, starred] = Array.from({ length: 5 }, () => new Set<string>());
  const tree = parse(code, {
    allowImportExportEverywhere: true,
    allowAwaitOutsideFunction: true,
    allowReturnOutsideFunction: true,
  });

  for (const statement of tree.body) {
    if (statement.type === 'ExportAllDeclaration' && !statement.exported)
      starred.add(nameOf(statement.source));
    const isExport = statement.type === 'ExportNamedDeclaration';
    for (const name of declaredBy(isExport ? statement.declaration : statement)) {
      declared.add(name);
      if (isExport) exported.add(name);
    }
    for (const specifier of isExport ? statement.specifiers : []) {
      const name = nameOf(specifier.local);
      exported.add(nameOf(specifier.exported));
      if (name !== nameOf(specifier.exported)) used.add(name);
    }
  }
  fullAncestor(
    tree,
    (node, _state, ancestors, type) => {
      const parent = ancestors.at(-2);
      const assigned = parent?.type === 'AssignmentExpression' ? parent.left : undefined;
      if (node.type === 'MemberExpression' && node !== assigned) read.add(nameOf(node.property));
      if (node.type !== 'Identifier' || type !== 'Identifier') return;
      const key =
        parent?.type === 'Property' ? parent.key : assigned?.type === 'MemberExpression' && assigned.property;
      const isInFunction = ancestors.some((each) => each.type.includes('Function'));
      (key && nameOf(key) === node.name && !isInFunction ? exported : used).add(node.name);
    },
    WALKER,
  );
  return { declared, exported, used, read, starred };
}

function declaredBy(statement?: AnyNode | null): string[] {
  if (statement?.type === 'FunctionDeclaration') return statement.id ? [statement.id.name] : [];
  return statement?.type === 'VariableDeclaration' ? statement.declarations.map(({ id }) => nameOf(id)) : [];
}

function nameOf(node: AnyNode): string {
  return node.type === 'Identifier' ? node.name : node.type === 'Literal' ? String(node.value) : '';
}
