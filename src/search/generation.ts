import { type Amounts, createScores, type Points, type Scores } from '../algorithms/ranking.js';
import { Population, type SavedPopulation } from '../space/population.js';

const FEW_STRINGS = 64;

interface SavedGeneration extends Scores {
  /** Only while it is open. */
  population?: SavedPopulation;
  points?: Points;
  scored: number;
}

/** The strings that the run is evaluating, with the scores that have come. */
export class Generation {
  population = new Population(new Uint8Array(), 1);
  scores = createScores(0);
  /** Of the strings whose calls gave them. */
  amounts?: Amounts = undefined;
  /** Only with several objectives. */
  points?: Points = undefined;
  /** False between generations. */
  isOpen = false;
  /** How many strings have their scores. */
  scored = 0;
  /** How many of those the archive and the ledger have taken. The others are feasible, and none is a new best. */
  recorded = 0;
  /** By size, since the generations of `auto` vary. */
  private readonly fewScores: Scores[] = [];

  get isComplete(): boolean {
    return this.isOpen && this.scored === this.population.size;
  }

  open(population: Population): void {
    const { size } = (this.population = population);
    if (size !== this.scores.costs.length)
      this.scores = size > FEW_STRINGS ? createScores(size) : (this.fewScores[size] ??= createScores(size));
    this.isOpen = true;
  }

  close(): void {
    this.isOpen = false;
    this.scored = this.recorded = 0;
    this.amounts = this.points = undefined;
  }

  /** All that is scored must have been recorded. */
  save(): SavedGeneration {
    const { population, scores, scored, isOpen } = this;
    const [costs, violations] = [scores.costs.slice(), scores.violations.slice()];
    const amounts = this.amounts?.slice();
    return {
      population: isOpen ? population.save() : undefined,
      costs,
      violations,
      amounts,
      points: this.points?.slice(),
      scored,
    };
  }

  restore({ population, costs, violations, amounts, points, scored }: SavedGeneration): void {
    this.scores = { costs: costs.slice(), violations: violations.slice() };
    this.amounts = amounts?.slice();
    this.points = points?.slice();
    if (population) this.open(Population.from(population));
    this.scored = this.recorded = scored;
  }
}
