import { Population, unpackBits } from '../../../space/population.js';
import type { Member } from '../../archive/front.js';
import { Numbers } from '../../numbers/numbers.js';
import type { FrontRun } from '../front-method.js';

/** A number with fewer values has none between two others. */
const LEAST_VALUES = 3;

/** A solution's genes, and its numbers as a point in the unit cube. */
export interface Parent {
  genes: Float64Array;
  point: Float64Array;
}

/** Reads the numbers of the front's members, and writes strings with other numbers. It has nothing to save. */
export class Breeder {
  readonly numbers: Numbers;
  private readonly parents = new WeakMap<Uint8Array, Parent>();
  private readonly string: Uint8Array;
  private readonly genes: Float64Array;
  private population: Population;

  constructor(private readonly run: FrontRun) {
    this.numbers = new Numbers(run.space, LEAST_VALUES);
    this.string = new Uint8Array(run.bits);
    this.genes = new Float64Array(run.space.genes);
    this.population = new Population(new Uint8Array(0), run.bits);
  }

  get canBreed(): boolean {
    return this.numbers.count > 0 && this.run.front.members.length > 0;
  }

  /** Neither array may be changed. */
  parentOf(member: Member): Parent {
    let parent = this.parents.get(member.packed);
    if (parent) return parent;
    const genes = new Float64Array(this.genes.length);
    this.run.space.read(unpackBits(member.packed, this.string), genes);
    this.parents.set(member.packed, (parent = { genes, point: this.numbers.pointOf(genes) }));
    return parent;
  }

  applies(axis: number, { genes }: Parent): boolean {
    return this.numbers.fields[axis].appliesIn(genes);
  }

  /** The index of a member near member `index`: the nearest in costs of so many `draws` within `span` places. */
  neighbourOf(index: number, span: number, draws: number): number {
    const { front, widths, random } = this.run;
    const { members } = front;
    const { costs } = members[index];
    const from = Math.max(0, index - span);
    const count = Math.min(members.length - 1, index + span) - from;
    let nearest = index;
    for (let draw = 0, least = Infinity; draw < draws && count > 0; draw++) {
      let other = from + random.pick(count);
      if (other >= index) other++;
      let square = 0;
      for (let k = 0; k < costs.length; k++) {
        const gap = (members[other].costs[k] - costs[k]) / widths[k];
        square += gap * gap;
      }
      if (square < least) {
        nearest = other;
        least = square;
      }
    }
    return nearest;
  }

  /** Starts an empty generation with room for `size` strings. The last one is overwritten. */
  begin(size: number): Population {
    const { bits } = this.run;
    if (this.population.bytes.length < size * bits)
      this.population = new Population(new Uint8Array(size * bits), bits);
    this.population.size = 0;
    return this.population;
  }

  /** Adds the solution that has the numbers at `point`, cut to their ranges, and the other variables of `genes`. */
  add(genes: Float64Array, point: Float64Array): void {
    const { population, run } = this;
    this.genes.set(genes);
    this.numbers.place(point, this.genes);
    run.space.write(this.genes, population.bytes, run.bits * population.size++);
  }
}
