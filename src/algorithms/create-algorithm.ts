import { Holding } from '../space/holding.js';
import { checkLimit, checkNames, MAX_ALGORITHMS } from '../space/limits.js';
import { quote, UsageError } from '../space/usage-error.js';
import type { Algorithms, CompleteAlgorithm, Setting } from './algorithm.js';
import { Auto } from './auto/auto.js';
import { Annealing } from './baselines/annealing.js';
import { OnePlusOne } from './baselines/one-plus-one.js';
import { RandomSearch } from './baselines/random-search.js';
import { Rls } from './baselines/rls.js';
import { FrontAuto } from './front/front-auto.js';
import { Gomea } from './gomea/gomea.js';
import { Held } from './held.js';
import { Cma } from './numbers/cma.js';
import { type BuiltInName, isBuiltIn, type ResolvedOptions } from './options.js';
import { Pbil } from './pbil/pbil.js';
import { UserAlgorithm } from './user/user-algorithm.js';

const BUILT_IN: Record<BuiltInName, new (setting: Setting, options: ResolvedOptions) => CompleteAlgorithm> = {
  auto: Auto,
  pbil: Pbil,
  cga: Pbil,
  umda: Pbil,
  cma: Cma,
  gomea: Gomea,
  rls: Rls,
  'one-plus-one': OnePlusOne,
  annealing: Annealing,
  random: RandomSearch,
};

/** `options` must have been resolved for this setting. Only a `resumable` algorithm of the user's pays for saving. */
export function createAlgorithm(
  setting: Setting,
  options: ResolvedOptions,
  resumable = false,
): CompleteAlgorithm {
  const { algorithm } = options;
  if (!Object.hasOwn(BUILT_IN, algorithm)) return new UserAlgorithm(setting, options, resumable);
  const holding = Holding.of(setting, options.hold);
  if (holding) return createHeld(holding, options, setting);
  if (algorithm === 'auto' && setting.objectives) return new FrontAuto(setting, options);
  return new BUILT_IN[algorithm as BuiltInName](setting, options);
}

export function createHeld(
  holding: Holding,
  options: ResolvedOptions,
  { noisy, objectives }: Pick<Setting, 'noisy' | 'objectives'>,
): Held {
  const { initial } = options;
  const free = typeof initial === 'number' ? initial : Array.from(holding.places, (bit) => initial[bit]);
  const inner = createAlgorithm(
    { ...holding.free, noisy, objectives },
    { ...options, initial: free, hold: undefined },
  );
  return new Held(inner, holding);
}

export function checkAlgorithms(algorithms: unknown): Algorithms | undefined {
  if (algorithms === undefined) return undefined;
  const example = '{ mine: ({ bits, random }) => ({ ask() { … }, tell(costs) { … } }) }';
  if (typeof algorithms !== 'object' || algorithms === null || Array.isArray(algorithms))
    throw new UsageError(
      `algorithms must be an object such as ${example}, not ${quote(algorithms)}.`,
      'algorithms',
    );
  const names = Object.keys(algorithms);
  checkLimit('The number of algorithms', names.length, MAX_ALGORITHMS, 'algorithms');
  checkNames(names, 'algorithms');
  for (const [name, create] of Object.entries(algorithms)) {
    if (isBuiltIn(name))
      throw new UsageError(`${quote(name)} is a built-in algorithm, so give yours another name.`, name);
    if (typeof create !== 'function')
      throw new UsageError(
        `The algorithm ${name} must be a function, as in ${example}, not ${quote(create)}.`,
        name,
      );
  }
  return algorithms as Algorithms;
}
