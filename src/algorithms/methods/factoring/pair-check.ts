import { range } from 'd3-array';
import type { Random } from '../../../space/random.js';

/** Trials split the places at random and into stretches, in turn. */
const TRIALS = 4;
/** An effect below this share of those of one block fewer is put down to rounding. */
const NEGLIGIBLE = 0.02;

/**
 * Whether the cost of an order is a sum over pairs of places, some of them far apart. A trial rearranges three blocks of
 * places in all eight combinations. In such a sum two blocks interact and three never do. In a tour or a plain assignment,
 * which walking learns by itself, not even two stretches interact.
 */
export class PairCheck {
  verdict?: boolean = undefined;
  private trials = 0;
  /** The sizes of the effects of one stretch, and of two. */
  private singles = 0;
  private pairs = 0;

  private get isInStretches(): boolean {
    return this.trials % 2 === 1;
  }

  /** The orders of `size` items for the next trial, in which only the first `places` matter. */
  draw(size: number, places: number, random: Random): number[][] {
    const base = random.permutation(size);
    const all = this.isInStretches ? range(places) : random.permutation(places);
    // The first place of each third stays, so that no two stretches touch.
    const blocks = range(3).map((k) =>
      random.shuffle(all.slice(Math.floor((k * places) / 3) + 1, Math.floor(((k + 1) * places) / 3))),
    );
    return range(8).map((corner) => {
      const order = base.slice();
      for (const block of blocks.filter((_, k) => (corner >> k) & 1))
        block.forEach((place, k) => (order[place] = base[block[(k + 1) % block.length]]));
      return order;
    });
  }

  tell(costs: Float64Array): void {
    // Differences along each block in turn leave at each corner the joint effect of its blocks.
    const effects = Array.from(costs);
    for (const block of [1, 2, 4])
      for (let corner = 0; corner < 8; corner++)
        if (corner & block) effects[corner] -= effects[corner ^ block];
    const sizeOf = (...corners: number[]): number =>
      corners.reduce((sum, corner) => sum + Math.abs(effects[corner]), 0) / corners.length;
    const [singles, pairs] = [sizeOf(1, 2, 4), sizeOf(3, 5, 6)];
    if (this.isInStretches) [this.singles, this.pairs] = [this.singles + singles, this.pairs + pairs];
    if (sizeOf(7) > NEGLIGIBLE * Math.max(pairs, NEGLIGIBLE * singles)) this.verdict = false;
    else if (++this.trials === TRIALS) this.verdict = this.pairs > NEGLIGIBLE * this.singles;
  }
}
