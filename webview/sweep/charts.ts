import { Figure } from '../charts/figure.js';
import { framedButton } from '../shell/buttons.js';
import { element } from '../shell/dom.js';
import { convergence, levels, runtimes } from './curves.js';
import { createGridPanel } from './grid-panel.js';
import type { Actions, Part } from './model.js';
import { hasScaling, scaling } from './scaling.js';

/** The charts that apply to a sweep. */
export function createCharts(actions: Actions): Part {
  let logTime = false;
  const [median, reached, reachedLevels] = [convergence, runtimes, levels].map((kind) => new Figure(kind));
  const sizes = new Figure(scaling);
  const grid = createGridPanel(actions);
  const toggle = framedButton('Log axis', 'log-time', 'Put evaluations on a logarithmic axis', () => {
    logTime = !logTime;
    actions.redraw();
  });
  const figures = [median, reached, reachedLevels, sizes, grid].map((each) => each.element);
  const section = element(
    'section',
    { class: 'stack' },
    element('div', { class: 'controls' }, element('h2', {}, 'Charts'), toggle),
    element('div', { class: 'figures' }, ...figures),
  );
  return {
    element: section,
    show(report, theme, status) {
      section.hidden = false;
      const curves = report.curves.filter(({ cell }) => report.cells[cell].trials > 0);
      const showIf = <Scene>(applies: boolean, figure: Figure<Scene>, scene: Scene): void => {
        figure.element.hidden = !applies || curves.length === 0;
        if (!figure.element.hidden) figure.show(scene, theme);
      };
      const scene = { report: { ...report, curves }, logTime };
      toggle.hidden = curves.length === 0;
      toggle.ariaPressed = String(logTime);
      showIf(true, median, scene);
      showIf(
        curves.some((curve) => curve.reached),
        reached,
        scene,
      );
      showIf(true, reachedLevels, scene);
      showIf(hasScaling(report), sizes, report);
      grid.show(report, theme, status);
      section.hidden = figures.every((figure) => figure.hidden);
    },
  };
}
