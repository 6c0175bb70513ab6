import type { Numbers } from './numbers.js';

/** What one point scored: its cost, or NaN if it has none, and then the amount of each rule. */
export type Reading = number[];

/** The steps that an axis tries, in widths: forward, back, and then nearer, where a constraint is close on both sides. */
const ATTEMPTS = [1, -1, 1e-3, -1e-3];

/** Slopes at a point by finite differences, along one axis at a time. */
export class Differences {
  centre = new Float64Array(0);
  reading: Reading = [];
  /** For each axis, the steps taken and what they scored. */
  private sides: { step: number; reading: Reading }[][] = [];
  private pending: { axis: number; step: number }[] = [];
  private attempts: number[] = [];
  private widths = new Float64Array(0);
  readonly #numbers: Numbers;

  constructor(numbers: Numbers) {
    this.#numbers = numbers;
  }

  get points(): Float64Array[] {
    return this.pending.map(({ axis, step }) => this.centre.map((at, i) => (i === axis ? at + step : at)));
  }

  begin(centre: Float64Array, reading: Reading, widths: Float64Array, bothSides: boolean): void {
    [this.centre, this.reading, this.widths] = [centre.slice(), reading, widths.slice()];
    this.sides = Array.from(centre, () => []);
    this.attempts = Array.from(centre, () => 0);
    this.pending = [];
    for (let axis = 0; axis < centre.length; axis++) {
      this.enqueue(axis);
      if (bothSides && this.attempts[axis] === 1) this.enqueue(axis);
    }
  }

  /** Asks for the axis's next attempt that a bound does not block. */
  private enqueue(axis: number): void {
    const numbers = this.#numbers;
    const at = this.centre[axis];
    while (this.attempts[axis] < ATTEMPTS.length) {
      const share = ATTEMPTS[this.attempts[axis]++];
      const width = Math.max(Math.abs(share) * this.widths[axis], 1.01 * numbers.grain(axis, at));
      const step = numbers.snap(axis, at + Math.sign(share) * width) - at;
      if (step !== 0 && !this.sides[axis].some((side) => side.step === step))
        return void this.pending.push({ axis, step });
    }
  }

  /** Returns whether it is done. Where the centre has a cost, it goes on until each axis has one too. */
  tell(readings: readonly Reading[]): boolean {
    this.pending.forEach(({ axis, step }, j) => this.sides[axis].push({ step, reading: readings[j] }));
    this.pending = [];
    if (Number.isNaN(this.reading[0])) return true;
    this.sides.forEach((sides, axis) => {
      if (sides.every(({ reading }) => Number.isNaN(reading[0]))) this.enqueue(axis);
    });
    return this.pending.length === 0;
  }

  private quotients(axis: number, part: number): { step: number; slope: number }[] {
    return this.sides[axis]
      .map(({ step, reading }) => ({ step, slope: (reading[part] - this.reading[part]) / step }))
      .filter(({ slope }) => Number.isFinite(slope));
  }

  /** The second derivative of the cost along an axis, or NaN unless both sides have one. */
  bend(axis: number): number {
    const [a, b] = this.quotients(axis, 0);
    return b ? (2 * (a.slope - b.slope)) / (a.step - b.step) : NaN;
  }

  /** Of that `part` of a reading. A one-sided difference is corrected by the second derivative that `bendOf` expects. */
  slopes(part: number, bendOf: (axis: number) => number = () => 0): Float64Array {
    return this.centre.map((_, axis) => {
      const [a, b] = this.quotients(axis, part);
      if (b) return (a.slope * b.step - b.slope * a.step) / (b.step - a.step);
      return a ? a.slope - (a.step * bendOf(axis)) / 2 : 0;
    });
  }
}
