import './buttons.css';
import { element } from './dom.js';

/** `name` is the `data-test` attribute. */
type CreateButton = (label: string, name: string, hint: string, onClick: () => void) => HTMLButtonElement;

const styled =
  (style: string): CreateButton =>
  (label, name, hint, onClick) => {
    const node = element('button', { class: style, title: hint, 'data-test': name }, label);
    node.addEventListener('click', onClick);
    return node;
  };

/** A small text button that stays in the background. */
export const quietButton = styled('quiet');
/** A quiet button with a frame, for where it stands among other controls. */
export const framedButton = styled('quiet framed');
export const linkButton = styled('link');
