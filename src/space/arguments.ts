/** Thrown where a helper is called, so that the error points at the user's line. */
export function misuse(message: string): Error {
  return Object.assign(new RangeError(message), { name: 'UsageError' });
}

export function demand(holds: boolean, message: string): void {
  if (!holds) throw misuse(message);
}

/** Refuses arguments that the helper would ignore. `signature` is as in 'jump(bits, gap)'. */
export function checkArgumentCount(signature: string, given: number, advice = ''): void {
  const most = signature.endsWith('()') ? 0 : signature.split(',').length;
  demand(given <= most, `${signature} has no use for argument ${most + 1}. ${advice}`.trimEnd());
}

/** Refuses fields that the helper would ignore. */
export function checkFields(helper: string, given: unknown, fields: readonly string[]): void {
  const shape = `{ ${fields.join(', ')} }`;
  if (typeof given !== 'object' || given === null)
    demand(false, `${helper} takes ${shape}, not ${String(given)}.`);
  const unknown = Object.keys(given as object).find((field) => !fields.includes(field));
  demand(unknown === undefined, `${helper} takes ${shape}, and has no use for ${unknown}.`);
}
