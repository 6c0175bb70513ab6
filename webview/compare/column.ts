import { Figure } from '../charts/figure.js';
import { heatMap } from '../charts/heat-map.js';
import { withPhases } from '../charts/phase-strip.js';
import type { FigureKind, LineChart } from '../charts/picture.js';
import type { RunScene } from '../charts/scene.js';
import { colourOf } from '../charts/series.js';
import { trajectories } from '../charts/trajectories.js';
import { linkButton } from '../shell/buttons.js';
import { element, setOptionalText, setText } from '../shell/dom.js';
import type { Theme } from '../shell/theme.js';
import { letterOf } from './differences.js';
import type { NamedScene } from './overlay.js';

/** One run's charts, under its name. */
export class Column {
  readonly element: HTMLElement;
  private readonly name: HTMLElement;
  private readonly problem = element('p', { class: 'alert warning', 'data-test': 'unreadable', hidden: '' });
  private readonly loading = element(
    'p',
    { class: 'muted', role: 'status', 'data-test': 'loading' },
    'Loading the run…',
  );
  private readonly figures: Figure<RunScene>[];

  constructor(
    private readonly index: number,
    logName: string,
    open: () => void,
  ) {
    this.name = linkButton('', 'run-name', `Open ${logName}`, open);
    this.figures = [{ ...heatMap, title: 'Heat map' }, trajectories].map(
      (kind) =>
        new Figure({ ...withPhases(endingWithTheRun(kind)), title: `${letterOf(index)}: ${kind.title}` }),
    );
    for (const figure of this.figures) figure.element.hidden = true;
    this.element = element(
      'section',
      { class: 'stack column', 'data-test': 'column' },
      element('h2', {}, this.name),
      this.problem,
      this.loading,
      ...this.figures.map((figure) => figure.element),
    );
  }

  /** There is no scene while the log is being read, or when it is `unreadable`. */
  show(scene: NamedScene | undefined, unreadable: string | undefined, theme: Theme): void {
    setText(this.name, scene ? `${letterOf(this.index)}: ${scene.name}` : `Run ${letterOf(this.index)}`);
    this.loading.hidden = Boolean(scene ?? unreadable);
    setOptionalText(this.problem, unreadable);
    this.element.style.setProperty('--run-colour', colourOf(this.index, theme));
    for (const figure of this.figures) {
      figure.element.hidden = !scene;
      if (scene) figure.show(scene, theme);
    }
  }
}

/** On a shared axis a run may end early. Its chart stays empty from there on, behind a dashed line. */
function endingWithTheRun(kind: FigureKind<RunScene>): FigureKind<RunScene> {
  return {
    ...kind,
    picture(scene, theme) {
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
