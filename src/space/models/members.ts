import type { Extent, SizeLimits } from '../extent.js';
import type { Random } from '../random.js';
import { Coins, roll } from './part.js';

/** The mean size keeps at most this far from the ends of its range, so that other sizes are still tried. */
const MOST_SIZE_MARGIN = 0.25;

/** A subset with limits on its size. Each item is a member with exactly its chance, and the chances sum to the mean size. */
export class Members extends Coins {
  readonly #order = new Int32Array(this.units);
  #size = 0;
  #variance = 0;

  constructor(
    field: Extent,
    first: number,
    private readonly limits: SizeLimits,
  ) {
    super(field, first, field.genes);
  }

  override start(p: Float64Array, initial?: readonly number[]): void {
    const { first, units: n } = this;
    const { min, max } = this.limits;
    const isHalfAllowed = min < n / 2 && n / 2 < max;
    if (initial || isHalfAllowed) super.start(p, initial);
    else p.fill((min + max) / (2 * n), first, first + n);
    this.settle(p, 0);
  }

  override settle(p: Float64Array, margin: number): void {
    const { first, units: n } = this;
    const { min, max } = this.limits;
    const room = min < max ? Math.min(MOST_SIZE_MARGIN, margin * n) : 0;
    let sum = 0;
    for (let unit = first; unit < first + n; unit++) sum += p[unit];
    const size = Math.min(max - room, Math.max(min + room, sum));
    // What the members give up, the others share, so the larger side has a narrower margin.
    const least = margin * Math.min(1, size / (n - size));
    const most = 1 - margin * Math.min(1, (n - size) / size);
    sum = 0;
    for (let unit = first; unit < first + n; unit++)
      sum += p[unit] = Math.min(most, Math.max(least, p[unit]));
    const towards = sum > size ? least : most;
    const factor = (size - n * towards) / (sum - n * towards);
    if (!(factor < 1)) return;
    for (let unit = first; unit < first + n; unit++) p[unit] = towards + factor * (p[unit] - towards);
  }

  override prepare(p: Float64Array): void {
    this.#size = this.#variance = 0;
    for (let unit = this.first; unit < this.first + this.units; unit++) {
      this.#size += p[unit];
      this.#variance += p[unit] * (1 - p[unit]);
    }
  }

  /** Systematic sampling: the chances lie end to end in a random order, and points 1 apart pick the members. */
  override draw(p: Float64Array, random: Random, genes: Float64Array, marks: Uint8Array, row: number): void {
    const { first, units: n } = this;
    const { gene } = this.field;
    const { min, max } = this.limits;
    const order = this.#order;
    const tilt = min < max ? this.drawTilt(random) : 0;
    for (let i = 0; i < n; i++) order[i] = i;
    let toNext = roll(random);
    for (let left = n, members = 0; left > 0; left--) {
      const turn = (roll(random) * left) | 0;
      const item = order[turn];
      order[turn] = order[left - 1];
      const chance = p[first + item];
      toNext -= chance + tilt * chance * (1 - chance);
      // The limits are checked too, against rounding.
      const member = Number((toNext < 0 && members < max) || members + left <= min);
      genes[gene + item] = marks[row + first + item] = member;
      members += member;
      toNext += member;
    }
  }

  /** Varies the size as independent members would, within its limits. Its mean is 0, so each chance stays as it is. */
  private drawTilt(random: Random): number {
    const variance = this.#variance;
    const reach = Math.min(1, Math.sqrt(3 / variance));
    const down = Math.min(reach, (this.#size - this.limits.min) / variance);
    const up = Math.min(reach, (this.limits.max - this.#size) / variance);
    if (!(down > 0 && up > 0)) return 0;
    return (roll(random) * (down + up) < down ? up : -down) * roll(random);
  }

  override likeliest(p: Float64Array, genes: Float64Array): void {
    const { gene } = this.field;
    const { min, max } = this.limits;
    const chances = p.subarray(this.first, this.first + this.units);
    [...chances.keys()]
      .sort((a, b) => chances[b] - chances[a])
      .forEach(
        (item, rank) => (genes[gene + item] = Number(rank < min || (rank < max && chances[item] > 0.5))),
      );
  }
}
