import { unlessUpToDate } from './up-to-date.mjs';

export function buildTypes() {
  // Loaded on demand, since TypeScript alone takes longer to load than the bundles take to build.
  return unlessUpToDate('types', ['dist/types'], async () =>
    (await import('./write-types.mjs')).writeTypes(),
  );
}
