import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { DAMAGED_STATE } from '../../experiment/snapshot.js';

/** Most of a state is zeros and repeats, which the fastest setting removes at about 1 GB a second. */
const FASTEST = { params: { [constants.BROTLI_PARAM_QUALITY]: 0 } };

/** A copy of its own, because a view onto a larger buffer would be posted whole. */
export function compressState(state: Uint8Array): Uint8Array {
  return new Uint8Array(brotliCompressSync(state, FASTEST));
}

export function expandState(compressed: Uint8Array): Uint8Array {
  try {
    return brotliDecompressSync(compressed);
  } catch (cause) {
    throw new Error(DAMAGED_STATE, { cause });
  }
}
