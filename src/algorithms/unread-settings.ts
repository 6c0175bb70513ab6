// Which of a run's settings cannot change it, so that a sweep does not try several values of them.
import type { Algorithms, Setting } from './algorithm.js';
import { isBuiltIn, type ResolvedOptions } from './options.js';
import { UserAlgorithm } from './user/user-algorithm.js';

const GENERATIONS_WATCHED = 3;

/** 'size' for the key 'params.size', and '' for the name of an option. */
export function paramOf(key: string): string {
  return key.startsWith('params.') ? key.slice('params.'.length) : '';
}

/** Those of `keys`, such as 'learningRate' or 'params.size', that the algorithm does not read under these options. */
export function unreadSettings(keys: string[], setting: Setting, options: ResolvedOptions): string[] {
  if (isBuiltIn(options.algorithm)) return keys.filter((key) => paramOf(key) || isSwitchedOff(key, options));
  const create = (setting.algorithms as Algorithms)[options.algorithm];
  const words = new Set(String(create).split(/[^\w$]+/));
  const unread = new Set(
    keys.filter((key) => (paramOf(key) || key === 'initial') && !words.has(paramOf(key) || key)),
  );
  if (unread.size === 0) return [];

  // Code that the algorithm only calls may read them, so it is watched on made-up costs.
  const watched: typeof create = (context) => {
    for (const key of unread) {
      const [owner, name] = paramOf(key) ? [context.params, paramOf(key)] : [context.options, key];
      const value: unknown = Reflect.get(owner, name);
      Object.defineProperty(owner, name, { get: () => (unread.delete(key), value) });
    }
    return create(context);
  };
  try {
    const algorithms = { [options.algorithm]: watched };
    const algorithm = new UserAlgorithm({ ...setting, algorithms }, options, false);
    for (let generation = 0; generation < GENERATIONS_WATCHED && unread.size > 0; generation++) {
      const zeros = new Float64Array(algorithm.ask().size);
      algorithm.tell(
        zeros.map((_, index) => index),
        zeros,
      );
    }
    return [...unread];
  } catch {
    // Its trials will report the error.
    return [];
  }
}

function isSwitchedOff(key: string, options: ResolvedOptions): boolean {
  const { cumulation, mutationRate, weights, cumulationWeights } = options;
  if (key === 'selectionSize')
    return Array.isArray(weights) && (!cumulation || Array.isArray(cumulationWeights));
  if (key === 'mutationShift') return mutationRate === 0;
  return !cumulation && ['cumulationThreshold', 'cumulationRate', 'cumulationWeights'].includes(key);
}
