/** These run in any JavaScript runtime. */
const PURE = [
  'space',
  'algorithms',
  'benchmarks',
  'records',
  'problem',
  'evaluation',
  'statistics',
  'analysis',
  'format',
  'search',
];

/** The folders of src/node. Each imports only from those before it, types included. */
const NODE = [
  'system',
  'messages',
  'compile',
  'log',
  'history',
  'process',
  'served',
  'load',
  'worker',
  'pool',
  'run',
  'analysis',
  'sweep',
  'tasks',
  'export',
].map((name) => `node/${name}`);

const folders = (...names) => names.map((name) => `src/${name}/`);
/** Forbids `from` the code of any of our own files outside itself and `allowed`, and the types outside `typesOnly` too. */
const layer = (from, allowed, typesOnly = []) =>
  [
    [[...allowed, ...typesOnly], {}],
    [allowed, { dependencyTypesNot: ['type-only'] }],
  ].map(([names, kinds]) => ({
    name: `layer ${from}`,
    severity: 'error',
    from: { path: `^${from}` },
    to: {
      path: '^(src|webview)/',
      pathNot: [from, ...folders(...names)].map((path) => `^${path}`),
      ...kinds,
    },
  }));

module.exports = {
  forbidden: [
    ...layer('src/space/', []),
    ...layer('src/algorithms/', ['space']),
    ...layer('src/benchmarks/', ['space']),
    ...layer('src/records/', ['space'], ['algorithms']),
    ...layer('src/problem/', ['space', 'algorithms'], ['records']),
    ...layer('src/evaluation/', ['space'], ['algorithms', 'problem']),
    ...layer('src/statistics/', ['space', 'records'], ['algorithms']),
    ...layer('src/analysis/', ['space', 'algorithms', 'records', 'problem', 'evaluation', 'statistics']),
    ...layer('src/format/', ['space', 'records', 'statistics'], ['algorithms', 'analysis']),
    ...layer('src/search/', [
      'space',
      'algorithms',
      'records',
      'problem',
      'evaluation',
      'statistics',
      'format',
    ]),
    ...layer('src/protocol/', [], PURE),
    ...NODE.flatMap((name, index) => layer(`src/${name}/`, [...PURE, 'protocol', ...NODE.slice(0, index)])),
    {
      name: 'every folder of src/node has a place in the order',
      severity: 'error',
      from: {},
      to: { path: '^src/node/', pathNot: folders(...NODE).map((path) => `^${path}`) },
    },
    ...layer('src/cli/', [...PURE, 'node']),
    ...layer('src/extension/', [...PURE, 'node', 'protocol']),
    ...layer('src/typescript-plugin/', []),
    ...layer('src/index', PURE),
    ...layer(
      'webview/',
      ['space', 'records', 'statistics', 'format', 'analysis', 'protocol'],
      ['algorithms'],
    ),
    {
      name: 'runs in any JavaScript runtime',
      severity: 'error',
      from: { path: `^(webview/|src/index|src/(${PURE.join('|')})/)` },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'figures need no page',
      severity: 'error',
      from: { path: '^webview/svg/main' },
      to: { path: '\\.(tsx|css)$|/preact/|^webview/(shell/host|charts/figure/)', reachable: true },
    },
    {
      name: 'the toolkit knows no chart',
      severity: 'error',
      from: { path: '^webview/charts/toolkit/' },
      to: { path: '^webview/charts/', pathNot: '^webview/charts/toolkit/' },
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
      to: { circular: true },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: 'kernel/assembly',
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'default'] },
  },
};
