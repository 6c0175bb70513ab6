// The only file that knows @vscode/webview-ui-toolkit, so that replacing it is one change.
import {
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeDropdown,
  vsCodeOption,
  type Dropdown,
} from '@vscode/webview-ui-toolkit';

provideVSCodeDesignSystem().register(vsCodeButton(), vsCodeDropdown(), vsCodeOption());

interface ControlSpec {
  label: string;
  /** The `data-test` attribute. */
  name: string;
  hint: string;
}

export interface Choice {
  value: string;
  label: string;
}

export interface Picker {
  element: HTMLElement;
  show(choices: Choice[], value: string): void;
}

export function button(
  spec: ControlSpec & { appearance?: 'primary' | 'secondary' },
  onClick: () => void,
): HTMLElement {
  const node = control('vscode-button', spec);
  node.setAttribute('appearance', spec.appearance ?? 'secondary');
  node.textContent = spec.label;
  node.addEventListener('click', () => {
    if (!node.hasAttribute('disabled')) onClick();
  });
  return node;
}

export function picker(spec: ControlSpec, onPick: (value: string) => void): Picker {
  const node = control('vscode-dropdown', spec) as Dropdown;
  node.setAttribute('aria-label', spec.label);
  node.addEventListener('change', () => onPick(node.value));
  let shown = '';
  return {
    element: node,
    show(choices, value) {
      const wanted = JSON.stringify([choices, value]);
      if (wanted === shown) return;
      shown = wanted;
      node.replaceChildren(...choices.map((choice) => option(choice, choice.value === value)));
    },
  };
}

function option({ value, label }: Choice, selected: boolean): HTMLElement {
  const node = document.createElement('vscode-option');
  node.setAttribute('value', value);
  node.toggleAttribute('selected', selected);
  node.textContent = label;
  return node;
}

function control(tag: string, { name, hint }: ControlSpec): HTMLElement {
  const node = document.createElement(tag);
  node.dataset.test = name;
  node.title = hint;
  return node;
}
