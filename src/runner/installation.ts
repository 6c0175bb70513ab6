import { join } from 'node:path';

/** Set by the build. */
declare const PRODUCT_VERSION: string;
export const VERSION = PRODUCT_VERSION;

/** Every bundle sits in the same folder. */
export function bundlePath(name: string): string {
  return join(__dirname, name);
}
