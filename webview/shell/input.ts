import { element, setOptionalText } from './dom.js';

interface InputSpec {
  label: string;
  /** The `data-test` attribute. */
  name: string;
  /** Acts on what was typed, or returns why it cannot be used. */
  accept(text: string): string | undefined;
}

interface Input {
  element: HTMLElement;
  box: HTMLInputElement;
  /** Leaves what the user is typing alone until the value changes. */
  show(value: string): void;
}

/** A text box that reports on Enter or on leaving it. */
export function createInput(spec: InputSpec): Input {
  const box = element('input', { 'data-test': spec.name, 'aria-label': spec.label, spellcheck: 'false' });
  const complaint = element('span', { class: 'complaint', role: 'alert', hidden: '' });
  const complain = (text?: string): void => {
    setOptionalText(complaint, text);
    box.setAttribute('aria-invalid', String(text !== undefined));
  };
  box.addEventListener('change', () => complain(spec.accept(box.value)));
  let shown: string | undefined;
  return {
    element: element('span', { class: 'entry' }, box, complaint),
    box,
    show(value) {
      if (value === shown) return;
      box.value = shown = value;
      complain();
    },
  };
}

export function createProbabilityInput(
  label: string,
  name: string,
  use: (probability: number) => void,
): Input {
  return createInput({
    label,
    name,
    accept(text) {
      const probability = text.trim() === '' ? NaN : Number(text);
      if (!(probability >= 0 && probability <= 1)) return 'Type 0 to 1.';
      use(probability);
      return undefined;
    },
  });
}

/** The controls carry their own accessible names. */
export function captioned(caption: string, ...controls: HTMLElement[]): HTMLElement {
  return element('div', { class: 'captioned' }, element('span', { class: 'muted' }, caption), ...controls);
}

/** Moves a slider that starts at 0, and fills its track that far. */
export function slideTo(slider: HTMLInputElement, value: number): void {
  slider.valueAsNumber = value;
  slider.style.setProperty('--share', String(slider.valueAsNumber / Number(slider.max) || 0));
}
