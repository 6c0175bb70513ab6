// Secrets are masked as they go to the disk, where half of one would pass unseen. So no cut of a text splits one.

/** A run's worker sets it. The user's code holds another copy of this file, so it is global. */
export const SECRET_FINDER = Symbol.for('pbil-lab.secretFinder');
export type SecretFinder = (text: string) => Iterable<RegExpExecArray>;

/** `at`, or the start of the secret that lies across it. */
export function cutPoint(text: string, at: number): number {
  const find = (globalThis as { [SECRET_FINDER]?: SecretFinder })[SECRET_FINDER];
  if (at <= 0 || at >= text.length) return Math.max(0, at);
  for (const { index, 0: secret } of find?.(text) ?? [])
    if (index + secret.length > at) return Math.min(index, at);
  return at;
}

/** At most `length` characters, and then an ellipsis if there were more. */
export function cut(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, cutPoint(text, length))}…` : text;
}
