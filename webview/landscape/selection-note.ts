import { element } from '../shell/dom.js';
import { button } from '../shell/toolkit.js';
import type { Part, Scene } from './model.js';

/** Stands in for the chart of the selected string while the rule allows only an estimate. */
export function createSelectionNote(): Part {
  let scene: Scene;
  const spec = { label: 'Try μ = 1', name: 'select-one', hint: 'Select only the best string' };
  const selectOne = button(spec, () => scene.choose({ rule: { ...scene.choices.rule, selectionSize: 1 } }));
  const text =
    'The distribution of the selected string is known, and the steps are exact, only when the rule puts all its weight on the best string.';
  const card = element(
    'div',
    { class: 'card', hidden: '' },
    element('h2', {}, 'Selected against sampled'),
    element('p', {}, text),
    element('div', {}, selectOne),
  );
  return {
    element: card,
    show(next) {
      scene = next;
      const { summary, step } = scene;
      if (step || !summary.exhaustive) card.hidden = !summary.exhaustive || step?.selected !== undefined;
      selectOne.hidden = summary.options.weights !== 'positive';
    },
  };
}
