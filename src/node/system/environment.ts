/**
 * `env` as the system treats it. On Windows the case of a name does not count, so `PATH` is `Path`,
 * but it does in a copy, and each Worker has a copy.
 */
export function asSystemEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  if (process.platform !== 'win32') return env;
  const spelled = (key: string | symbol): string | symbol =>
    typeof key === 'symbol' || key in env
      ? key
      : (Object.keys(env).find((name) => name.toUpperCase() === key.toUpperCase()) ?? key);
  return new Proxy(env, {
    get: (_env, key) => Reflect.get(env, spelled(key)),
    has: (_env, key) => Reflect.has(env, spelled(key)),
    set: (_env, key, value) => Reflect.set(env, spelled(key), value),
    deleteProperty: (_env, key) => Reflect.deleteProperty(env, spelled(key)),
    getOwnPropertyDescriptor: (_env, key) => Reflect.getOwnPropertyDescriptor(env, spelled(key)),
  });
}
