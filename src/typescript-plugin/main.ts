// A TypeScript server plugin: where a project has no types of its own for `pbil-lab` or for Node, imports get the extension's.
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import type ts from 'typescript';

const DECLARATIONS = new Map([
  ['pbil-lab', 'types/index.d.ts'],
  ['pbil-lab/node', 'types/node.d.ts'],
  ['pbil-lab/problems', 'types/benchmarks/index.d.ts'],
]);
const NODE_DECLARATIONS = 'node-types/index.d.ts';
/** Node's types declare globals too, so files that have nothing to do with PBIL Lab do not get them. */
const FITNESS_FILE =
  /\bexport\b[^=(;]*\b(?:fitness|batchFitness)\b|\bexports\.(?:fitness|batchFitness)\b|['"]pbil-lab['"/]/;

export const init: ts.server.PluginModuleFactory = ({ typescript }) => ({
  create({ languageService, languageServiceHost: host }) {
    const resolve = host.resolveModuleNameLiterals?.bind(host);
    if (!resolve) return languageService;

    const lacksNodeTypes = ({ text, fileName }: ts.SourceFile, options: ts.CompilerOptions): boolean =>
      FITNESS_FILE.test(text) &&
      !typescript.resolveTypeReferenceDirective('node', fileName, options, host)
        .resolvedTypeReferenceDirective;

    host.resolveModuleNameLiterals = (names, path, reference, options, importer, ...rest) =>
      resolve(names, path, reference, options, importer, ...rest).map((found, index) => {
        if (found.resolvedModule) return found;
        const name = names[index].text;
        const file =
          isBuiltin(name) && lacksNodeTypes(importer, options) ? NODE_DECLARATIONS : DECLARATIONS.get(name);
        if (!file) return found;
        const resolvedModule = {
          resolvedFileName: typescript.server.toNormalizedPath(join(__dirname, file)),
          extension: typescript.Extension.Dts,
          isExternalLibraryImport: true,
        };
        return { resolvedModule };
      });
    return languageService;
  },
});
