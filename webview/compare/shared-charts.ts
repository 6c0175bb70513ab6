// The charts that hold several runs of a comparison.
import type { Objective } from '../../src/space/objectives.js';
import { scaleOfRuns } from '../../src/statistics/front-scale.js';
import type { FrontScene } from '../charts/front/front-scene.js';
import { front } from '../charts/front/front.js';
import {
  formatVolumeAt,
  hypervolume,
  stateScale,
  volumeAxis,
  volumeLine,
  volumesOf,
  volumeTable,
} from '../charts/progress/hypervolume.js';
import type { Chosen, FigureKind, Picture } from '../charts/toolkit/picture.js';
import { comparedLine } from '../charts/toolkit/series.js';
import { within } from '../plot/timeline.js';
import { byObjectives, lettersOf } from './by-objectives.js';
import { joinTables } from './join-tables.js';
import { fitnessOverlay, overSharedTime } from './overlay.js';
import { labelOf, type NamedScene } from './run-charts.js';

/** Each run's hypervolume, on the scale of them all. They have the same objectives. */
const volumeOverlay: FigureKind<NamedScene[]> = {
  ...hypervolume,
  picture(scenes, theme): Picture {
    const [{ evaluations, start }] = scenes;
    const objectives = start.objectives as Objective[];
    const scale = scaleOfRuns(
      objectives,
      scenes.map(({ fronts }) => fronts),
    );
    const volumes = scenes.map((scene) => volumesOf(scene, scale).volumes);
    const shown = volumes.map((own) => within(own, evaluations));
    return {
      ...overSharedTime(scenes, theme, (run, at) => formatVolumeAt(volumes[run], at)),
      ...stateScale(objectives, scale),
      y: volumeAxis(shown.flat(), theme),
      datasets: scenes.map((scene, run) => ({
        ...comparedLine(labelOf(scene), volumeLine(shown[run]), scene.index, theme),
        stepped: true,
      })),
      table: () =>
        joinTables(
          'Run',
          scenes.map((scene, run) => [labelOf(scene), volumeTable(volumes[run], evaluations)]),
        ),
    };
  },
};

const frontOverlay = { ...front, title: 'Fronts', keys: undefined };

function frontsOf(scenes: NamedScene[]): FrontScene {
  return {
    objectives: scenes[0].start.objectives as Objective[],
    layers: scenes.map((scene) => ({
      start: scene.start,
      front: scene.tradeOff?.latest,
      run: { name: labelOf(scene), index: scene.index },
    })),
  };
}

/** Runs whose objectives differ get charts of their own, whose titles name them. */
export function sharedCharts(scenes: NamedScene[]): Chosen[] {
  const sorted = byObjectives(scenes, ({ start }) => start);
  return sorted.flatMap((alike) => {
    const chosen = (kind: FigureKind<unknown>, scene: unknown): Chosen => ({
      kind: sorted.length > 1 ? { ...kind, title: `${lettersOf(alike)}: ${kind.title}` } : kind,
      scene,
    });
    if (!alike[0].start.objectives) return chosen(fitnessOverlay, alike);
    return [
      chosen(alike.length > 1 ? frontOverlay : { ...frontOverlay, title: front.title }, frontsOf(alike)),
      chosen(volumeOverlay, alike),
    ];
  });
}
