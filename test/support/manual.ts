import { readdirSync } from 'node:fs';

/** The README and every page of the manual, by their paths from the root. */
export const pages = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)].filter((path) =>
  path.endsWith('.md'),
);
