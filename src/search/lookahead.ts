import type { CompleteAlgorithm } from '../algorithms/algorithm.js';
import { Population, type SavedPopulation } from '../space/population.js';

/** The generations that follow the open one. They are asked for by counts alone, so a run does not depend on which call ends first. */
export class Lookahead {
  generations: Population[] = [];
  /** How many solutions they hold. */
  count = 0;
  /** Steering waits for a generation to end here with nothing asked ahead, so nothing is from this evaluation on. */
  until = Infinity;

  /** Gives the next generation. It then asks on until `wanted` solutions follow that, or all of them fill the `room`. */
  next(algorithm: CompleteAlgorithm, wanted: number, room: number): Population {
    const asked = this.generations.shift();
    this.count -= asked?.size ?? 0;
    const generation = asked ?? algorithm.ask().copy();
    while (this.count < Math.min(wanted, room - generation.size)) {
      const further = algorithm.askAhead?.();
      if (!further) break;
      this.add(further.copy());
    }
    return generation;
  }

  save(): SavedPopulation[] {
    return this.generations.map((generation) => generation.save());
  }

  restore(saved: SavedPopulation[]): void {
    for (const generation of saved) this.add(Population.from(generation));
  }

  private add(generation: Population): void {
    this.generations.push(generation);
    this.count += generation.size;
  }
}
