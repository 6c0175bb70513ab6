import type { ComponentChildren, InputHTMLAttributes, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

interface FieldProps {
  label: string;
  /** The `data-test` attribute. */
  name: string;
  /** What the user is typing is left alone until this changes. */
  value: string;
  /** A new one puts `value` back, even if that is the same, unless the user has begun to type again. */
  revision?: object;
  placeholder?: string;
  list?: string;
  disabled?: boolean;
}

interface InputProps extends FieldProps {
  /** Acts on what was typed, or returns why it cannot be used. */
  accept(text: string): string | undefined;
}

/** A `ref` for a complaint, which may appear just below the window's edge. */
export function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

/** A text box that reports on Enter or on leaving it. */
export function Input({ label, name, value, revision, accept, ...rest }: InputProps): VNode {
  const box = useRef<HTMLInputElement>(null);
  const [complaint, complain] = useState<string | undefined>(undefined);
  const isTyping = useRef(false);
  const showValue = (): void => {
    if (box.current) box.current.value = value;
    isTyping.current = false;
    complain(undefined);
  };
  useLayoutEffect(showValue, [value]);
  useLayoutEffect(() => void (isTyping.current || showValue()), [revision]);
  return (
    <span class="entry">
      <input
        ref={box}
        data-test={name}
        aria-label={label}
        aria-invalid={complaint !== undefined}
        spellcheck={false}
        onInput={() => (isTyping.current = true)}
        onChange={(event) => {
          isTyping.current = false;
          complain(accept(event.currentTarget.value));
        }}
        {...(rest as object)}
      />
      {complaint && (
        <span ref={bringIntoView} class="complaint" role="alert">
          {complaint}
        </span>
      )}
    </span>
  );
}

export function ProbabilityInput({ use, ...field }: FieldProps & { use(probability: number): void }): VNode {
  const accept = (text: string): string | undefined => {
    const probability = text.trim() === '' ? NaN : Number(text);
    if (!(probability >= 0 && probability <= 1)) return 'Type 0 to 1.';
    use(probability);
    return undefined;
  };
  return <Input {...field} accept={accept} />;
}

/** The controls inside carry their own accessible names. */
export function Captioned({ caption, children }: { caption: string; children: ComponentChildren }): VNode {
  return (
    <div class="captioned">
      <span class="muted">{caption}</span>
      {children}
    </div>
  );
}

interface SliderProps extends Pick<InputHTMLAttributes, 'aria-valuetext' | 'onKeyDown' | 'disabled'> {
  label: string;
  name: string;
  max: number;
  /** Where the user has dragged it is left alone until this changes. */
  value: number;
  onSlide(value: number): void;
}

/** A slider from 0 to `max`, whose track is filled up to the value. */
export function Slider({ label, name, max, value, onSlide, ...rest }: SliderProps): VNode {
  const slider = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => void (slider.current && (slider.current.valueAsNumber = value)), [value, max]);
  return (
    <input
      ref={slider}
      type="range"
      max={max}
      aria-label={label}
      data-test={name}
      style={{ '--share': Math.min(1, Math.max(0, value / max || 0)) }}
      onInput={(event) => onSlide(event.currentTarget.valueAsNumber)}
      {...rest}
    />
  );
}
