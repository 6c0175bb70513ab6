import './buttons.css';
import type { ButtonHTMLAttributes, VNode } from 'preact';

/** Unlike `disabled`, `aria-disabled` lets a button keep the focus. */
type Passed = 'children' | 'disabled' | 'aria-disabled' | 'aria-label' | 'aria-expanded';

interface Props extends Pick<ButtonHTMLAttributes, Passed> {
  /** The `data-test` attribute. */
  name: string;
  hint: string;
  class?: string;
  /** Makes it a toggle. */
  pressed?: boolean;
  onClick(): void;
}

const styled =
  (style: string) =>
  ({ name, hint, pressed, class: more = '', ...rest }: Props): VNode => (
    <button class={`${style} ${more}`} title={hint} data-test={name} aria-pressed={pressed} {...rest} />
  );

/** A small text button that stays in the background. */
export const QuietButton = styled('quiet');
/** A quiet button with a frame, for where it stands among other controls. */
export const FramedButton = styled('quiet framed');
export const LinkButton = styled('link');
