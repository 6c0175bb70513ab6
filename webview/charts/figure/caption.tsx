import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { LinkButton } from '../../shell/buttons.js';

/** One line of a chart's caption, and the rest on a click. A new `width` has it measured again. */
export function Caption({ name, text, width }: { name: string; text?: string; width?: number }): VNode {
  const line = useRef<HTMLSpanElement>(null);
  const [unfolded, setUnfolded] = useState(false);
  const [isCut, setCut] = useState(false);
  useLayoutEffect(() => {
    if (line.current && !unfolded) setCut(line.current.scrollWidth > line.current.clientWidth);
  }, [text, width, unfolded]);
  return (
    <div class="caption" data-unfolded={unfolded}>
      <span class="muted" ref={line} data-test={`${name}-caption`}>
        {text}
      </span>
      {isCut && (
        <LinkButton
          name={`${name}-more`}
          hint="Fold or unfold the caption"
          aria-expanded={unfolded}
          onClick={() => setUnfolded(!unfolded)}
        >
          {unfolded ? 'Less' : 'More'}
        </LinkButton>
      )}
    </div>
  );
}
