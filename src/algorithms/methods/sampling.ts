import { Population } from '../../space/population.js';
import type { Method, Run } from './method.js';

/** One generation of random solutions, which gives a start to methods that need one. */
export class Sampling implements Method {
  readonly phase = 'sampling';
  readonly #run: Run;
  private strings = new Uint8Array(0);

  constructor(run: Run) {
    this.#run = run;
  }

  get population(): Population {
    return new Population(this.strings, this.#run.bits);
  }

  begin(): boolean {
    return true;
  }

  ask(): Population {
    const { bits, size, space, initial, random } = this.#run;
    const genes = new Float64Array(space?.genes ?? 0);
    this.strings = new Uint8Array(size * bits).map((_, k) =>
      Number(random.uniform() < (typeof initial === 'number' ? initial : initial[k % bits])),
    );
    for (let j = 0; space && j < size; j++) {
      space.draw(random, genes);
      space.write(genes, this.strings, j * bits);
    }
    return this.population;
  }

  tell(): boolean {
    return true;
  }
}
