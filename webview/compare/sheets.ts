// The pictures that hold all runs of a comparison.
import { max, range } from 'd3-array';
import { sharedSettings } from '../../src/format/differences.js';
import type { FigureKind } from '../charts/toolkit/picture.js';
import type { RunScene } from '../charts/toolkit/scene.js';
import type { Panel, Sheet } from '../charts/toolkit/sheet.js';
import { PRINT_THEME } from '../shell/theme.js';
import {
  comparedHeatMap,
  comparedTrajectories,
  exportTitleOf,
  labelOf,
  RUN_CHARTS,
  type NamedScene,
} from './run-charts.js';
import { sharedCharts } from './shared-charts.js';

const SHAPE = { run: 0.75, overlay: 0.3 };

export interface SheetKind {
  name: string;
  title: string;
  /** Drawn for each run. */
  charts: FigureKind<RunScene>[];
  withFitness?: boolean;
}

export const SHEETS: SheetKind[] = [
  {
    name: 'all-charts',
    title: 'All charts',
    charts: RUN_CHARTS,
    withFitness: true,
  },
  { name: 'all-heatmaps', title: 'Heat maps', charts: [comparedHeatMap] },
  { name: 'all-trajectories', title: 'Trajectories', charts: [comparedTrajectories] },
];

/** Up to three runs stand side by side, and four make a square. */
export function sheetOf({ charts, withFitness }: SheetKind, title: string, scenes: NamedScene[]): Sheet {
  const charted = scenes.filter(({ rows }) => rows.count > 0);
  const columns = charted.length === 4 ? 2 : 3;
  const panelOf = (kind: FigureKind<RunScene>, scene: NamedScene): Panel => ({
    title: charts.length > 1 ? exportTitleOf(kind, scene) : labelOf(scene),
    picture: kind.picture(onItsProblemsAxis(scene, scenes), PRINT_THEME),
    shape: SHAPE.run,
  });
  const rows = range(0, charted.length, columns).flatMap((first) =>
    charts.map((kind) => charted.slice(first, first + columns).map((scene) => panelOf(kind, scene))),
  );
  for (const { kind, scene } of withFitness ? sharedCharts(scenes) : [])
    rows.push([
      { title: kind.title, picture: kind.picture(scene, PRINT_THEME), shape: SHAPE.overlay, wide: true },
    ]);
  const shared = sharedSettings(scenes);
  return { heading: { title, caption: shared.length > 0 ? `All runs: ${shared.join(' · ')}` : '' }, rows };
}

/** Paper cannot be zoomed, so the axis ends with the longest run of the same file: a quick problem would be a sliver beside a slow one. */
function onItsProblemsAxis(scene: NamedScene, scenes: NamedScene[]): NamedScene {
  const { evaluations, start } = scene;
  const end = max(scenes, (other) => (other.start.file === start.file ? other.current.evaluations : 0)) ?? 0;
  return end > evaluations.min && end < evaluations.max
    ? { ...scene, evaluations: { ...evaluations, max: end } }
    : scene;
}
