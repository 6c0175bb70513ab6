import type { JSX } from 'preact';
import { formatCount } from '../../src/format/wording.js';

/** The rest are found by name. */
export const MOST_SHOWN = 60;
/** With fewer rows there is nothing to search. */
const LEAST_SEARCHED = 20;

interface FinderProps {
  name: string;
  hasNames: boolean;
  found: number;
  total: number;
  onSearch: (text: string) => void;
}

/** A search field above a long list of bits or variables, with how many of them are shown. */
export function Finder({ name, hasNames, found, total, onSearch }: FinderProps): JSX.Element | null {
  if (total < LEAST_SEARCHED) return null;
  return (
    <div class="line">
      <input
        type="search"
        data-test={name}
        aria-label="Find by name"
        placeholder={hasNames ? 'Find by name' : 'Find by index'}
        onInput={(event) => onSearch(event.currentTarget.value)}
      />
      <span class="muted">
        {formatCount(Math.min(MOST_SHOWN, found))} of {formatCount(total)}
      </span>
    </div>
  );
}
