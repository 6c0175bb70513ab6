const PURE = ['engine', 'problems', 'analysis', 'runlog', 'experiment'];

/** Forbids `from` any of our own files outside itself and `allowed`. */
const layer = (from, allowed, to = {}) => ({
  name: `layer ${from}`,
  severity: 'error',
  from: { path: `^${from}` },
  to: { path: '^(src|webview)/', pathNot: [from, ...allowed].map((path) => `^${path}`), ...to },
});
const folders = (...names) => names.map((name) => `src/${name}/`);
/** A log names its variables, so whatever reads a log must be able to decode them. */
const VARIABLES = 'src/problems/variables';

module.exports = {
  forbidden: [
    layer('src/engine/', []),
    layer('src/problems/', folders('engine')),
    layer('src/analysis/', folders('engine')),
    layer('src/runlog/', [...folders('engine'), VARIABLES]),
    layer('src/runlog/', [VARIABLES], { dependencyTypesNot: ['type-only'] }),
    layer('src/experiment/', folders(...PURE)),
    layer('src/runner/', folders(...PURE)),
    layer('src/cli/', folders(...PURE, 'runner')),
    layer('src/extension/', folders(...PURE, 'runner')),
    layer('src/typescript-plugin/', []),
    layer('src/index', folders(...PURE)),
    layer('src/node', folders(...PURE, 'runner')),
    layer('webview/', [...folders('runlog', 'analysis'), VARIABLES, 'src/extension/.*protocol'], {
      dependencyTypesNot: ['type-only'],
    }),
    {
      name: 'runs in any JavaScript runtime',
      severity: 'error',
      from: { path: `^(webview/|src/index|src/(${PURE.join('|')})/)` },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'only the extension imports vscode',
      severity: 'error',
      from: { pathNot: '^src/extension/' },
      to: { path: '^vscode$|@types/vscode/' },
    },
    {
      name: 'no cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: 'kernel/assembly',
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'default'] },
  },
};
