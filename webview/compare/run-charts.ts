import { letterOf } from '../../src/format/differences.js';
import { heatMap } from '../charts/bits/heat-map.js';
import { withPhases } from '../charts/progress/phase-strip.js';
import type { FigureKind, LineChart, Picture } from '../charts/toolkit/picture.js';
import type { RunScene } from '../charts/toolkit/scene.js';
import { trajectories } from '../charts/bits/trajectories.js';
import type { Run } from '../run/model.js';

export interface PlacedRun extends Run {
  /** The run's place in the comparison. */
  index: number;
}

export interface NamedScene extends RunScene {
  /** The run's place in the comparison. */
  index: number;
  name: string;
}

export const comparedHeatMap = withPhases(endingWithTheRun({ ...heatMap, title: 'Heat map' }));
export const comparedTrajectories = withPhases(endingWithTheRun(trajectories));
export const RUN_CHARTS = [comparedHeatMap, comparedTrajectories];

export function labelOf({ index, name }: NamedScene): string {
  return `${letterOf(index)}: ${name}`;
}

export function exportTitleOf({ title }: FigureKind<RunScene>, scene: NamedScene): string {
  return `${labelOf(scene)} · ${title}`;
}

/** On a shared axis a run may end early. Its chart stays empty from there on, behind a dashed line. */
function endingWithTheRun(kind: FigureKind<RunScene>): FigureKind<RunScene> {
  return {
    ...kind,
    picture(scene, theme): Picture {
      const picture = kind.picture(scene, theme);
      const endOf = (chart: LineChart): number => chart.scales.x.getPixelForValue(scene.current.evaluations);
      return {
        ...picture,
        paint(chart) {
          const {
            ctx,
            chartArea: { left, right, top, bottom },
          } = chart;
          if (scene.current.evaluations < scene.evaluations.min) return;
          const end = Math.max(left + 1, endOf(chart));
          ctx.save();
          ctx.beginPath();
          ctx.rect(left, 0, end - left, chart.height);
          ctx.clip();
          picture.paint?.(chart);
          ctx.restore();
          if (end > right - 1) return;
          ctx.save();
          ctx.strokeStyle = theme.axis;
          ctx.lineWidth = 1;
          ctx.setLineDash([3, 3]);
          ctx.beginPath();
          ctx.moveTo(end + 0.5, top);
          ctx.lineTo(end + 0.5, bottom);
          ctx.stroke();
          ctx.restore();
        },
        read: (chart, pointer) => picture.read(chart, { ...pointer, x: Math.min(pointer.x, endOf(chart)) }),
      };
    },
  };
}
