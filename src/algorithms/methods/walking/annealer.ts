import type { Move, SavedStep, Step } from '../../../space/moves/move.js';
import { Suspects, tableMoves } from '../../../space/moves/table-moves.js';
import { Population } from '../../../space/population.js';
import type { Random } from '../../../space/random.js';
import type { SearchSpace } from '../../../space/search-space.js';
import type { Table } from '../../../space/tables.js';
import { createMoves } from '../../moves/create-moves.js';
import { Partners } from '../../moves/partners.js';
import { Solution } from '../../moves/solution.js';
import { bestOf, type Scores } from '../../ranking.js';
import { joined } from './joined.js';
import { MovePicker } from './move-picker.js';
import { Outlook, Position } from './outlook.js';
import { Penalty } from './penalty.js';
import { RuleWeights } from './rule-weights.js';
import { Temperature } from './temperature.js';
import { TabuList } from './tabu-list.js';

/** Up to this many steps are drawn for each one that is evaluated: fewer, the worse the forecast has been. */
const MOST_DRAWS = 24;
/** Only a cheap function gets far past this many evaluations, and there the draws cost more than they save, so they thin out. */
const FULL_EFFORT = 12_000;
/** This share of steps is evaluated whatever the forecast says, so that it cannot hide its own mistakes. */
const BLIND_SHARE = 0.1;
/** This share of the steps that are forecast to fail is tried all the same. */
const DOOMED_SHARE = 0.02;
/** A move is given up after this many draws that lead nowhere new, and so many more for each that does. */
const FAILURES = { first: 2, each: 1 };
/** After this many moves have been given up, any step will do. */
const MOVES_TRIED = 4;
const LAST_RESORT_DRAWS = 1000;
/** It goes back to its last feasible solution after a pass over the genes and this many generations more. */
const LEAST_PATIENCE = 10;
/** Flips are made one at a time for the rest of a round once this share of joint ones has clashed. */
const CLASHES = { most: 0.3, rate: 0.03 };
/** Steps drawn between generations for each string, and the most that one's forecast may be off, in temperatures. */
const COASTING = { draws: 10, error: 5 };
/** A loss below this share of the cost is rounding. */
const ROUNDING = 2 ** -44;

/** Where the walk stands. */
interface Stance {
  string: Uint8Array;
  cost: number;
  violation: number;
  isUnmeasured: boolean;
  anchorString: Uint8Array;
  anchorCost: number;
}

/** A generation whose scores come after later ones have been asked for. */
export interface Proposals {
  from: Stance;
  steps: SavedStep[];
  unscreened: Uint8Array;
  hasKnownStep: boolean;
  corrected: number;
}

const isSame = (one: Uint8Array, other: Uint8Array): boolean => one.every((bit, i) => bit === other[i]);

/**
 * Simulated annealing over the moves of a search space, on cost + price · violation. An infeasible solution has no
 * cost, so there it goes by its forecast. Until it has been feasible, it treats the violation as the cost.
 * With several rules, the violation is their weighted sum.
 */
export class Annealer {
  readonly population: Population;
  readonly solution: Solution;
  readonly temperature = new Temperature();
  private readonly penalty: Penalty;
  private readonly weights = new RuleWeights();
  private readonly suspects = new Suspects();
  private readonly tabu: TabuList;
  private readonly partners: Partners;
  private readonly moves: Move[];
  private readonly outlook: Outlook;
  private hasMetLimit = false;
  /** The share of recent joint flips that did worse than their parts. */
  private clashes = 0;
  /** For a feasible solution, and for an infeasible one. */
  private readonly pickers: MovePicker[];
  /** Where there are tables, this leaves out their moves, which delay the first feasible solution. */
  private readonly seekingPicker?: MovePicker;
  /** One for each string, then the best to a solution that is known already, then a spare. */
  private readonly steps: Step[];
  /** For each string, 1 if its step was the first drawn. */
  private readonly unscreened: Uint8Array;
  private hasKnownStep = false;
  /** It has taken several steps at once, so the next generation's first string measures where it stands. */
  private isUnmeasured = false;
  private proposals = 0;
  /** The sum of the corrections that late measurements have made to its estimated cost. */
  private corrected = 0;
  private isCoasting = false;
  private readonly here = new Position();
  /** The last feasible solution. */
  private readonly anchor: Float64Array;
  private readonly anchorString: Uint8Array;
  private anchorCost = 0;
  /** The genes that are still to be flipped alone. */
  private unsurveyed: number[] = [];
  readonly #random: Random;

  /** `memory` is the length of its tabu list. */
  constructor(space: SearchSpace, size: number, random: Random, memory: number, tables: readonly Table[]) {
    this.tabu = new TabuList(memory);
    const solution = (this.solution = new Solution(space));
    this.#random = random;
    this.partners = new Partners(solution);
    const plain = createMoves(solution, random, this.partners);
    this.moves = [...plain, ...tableMoves(tables, space, solution.genes, random, this.suspects)];
    this.outlook = new Outlook(solution, this.moves, this.here);
    this.pickers = [new MovePicker(this.moves), new MovePicker(this.moves)];
    const hasTables = this.moves.length > plain.length;
    this.penalty = new Penalty(hasTables);
    if (hasTables) this.seekingPicker = new MovePicker(plain);
    this.steps = Array.from({ length: size + 2 }, () => solution.createStep());
    this.unscreened = new Uint8Array(size);
    this.population = new Population(new Uint8Array(size * space.bits), space.bits);
    this.anchor = new Float64Array(space.genes);
    this.anchorString = new Uint8Array(space.bits);
  }

  /** Once it has been feasible, it ignores a start that is not. */
  startAt(string: Uint8Array, cost: number, violation: number): void {
    if (!this.here.seeking && violation > 0) return;
    if (this.here.seeking && violation === 0) {
      this.outlook.cost.clear();
      this.tabu.clear();
      this.temperature.reset();
      this.here.seeking = false;
      this.weights.dropBoosts();
    }
    this.solution.moveTo(string);
    this.suspects.clear();
    this.isUnmeasured = false;
    this.clashes /= 2;
    this.here.cost = violation || cost;
    this.weights.standAt(undefined);
    this.here.violation = 0;
  }

  /** Has it flip each member and flag once, which tells the forecast its cost or its part in the violation. */
  survey(): void {
    this.unsurveyed = this.solution.sets.flatMap(({ genes }) => [...genes]);
  }

  ask(): Population {
    const { population, steps } = this;
    this.hasKnownStep = false;
    this.unscreened.fill(0);
    for (let j = 0; j < population.size; j++) {
      if (j === 0 && this.isUnmeasured) this.stand(steps[j]);
      else if (!this.drawSurveyStep(steps[j])) this.propose(j);
      this.solution.writeAfter(steps[j], population.bytes, j * population.stride);
    }
    return population;
  }

  /** Scores from different places cannot be compared until it is feasible, or while the weights of its rules move. */
  get mustWait(): boolean {
    return this.here.seeking || this.weights.isActive;
  }

  setAside(): Proposals {
    const { hasKnownStep, corrected } = this;
    const steps = this.steps.slice(0, -1).map((step) => step.copy());
    return { from: this.stance, steps, unscreened: this.unscreened.slice(), hasKnownStep, corrected };
  }

  /**
   * It goes back to where the steps were drawn, and takes them there as usual. If it had moved on meanwhile, it then joins
   * both changes, or else keeps the better.
   */
  tellLate(
    scores: Scores,
    asked: Population,
    { from, steps, unscreened, hasKnownStep, corrected }: Proposals,
  ): void {
    const now = this.stance;
    const hasMoved = !isSame(now.string, from.string);
    if (hasMoved) this.standAt(from);
    this.isUnmeasured = from.isUnmeasured;
    steps.forEach((step, j) => this.steps[j].become(step));
    this.unscreened.set(unscreened);
    this.hasKnownStep = hasKnownStep;
    this.population.bytes.set(asked.bytes);
    this.tell(scores);
    if (!hasMoved) return;

    const { stance } = this;
    const isBroken = from.isUnmeasured && scores.violations[0] > 0;
    const fromCost = from.isUnmeasured ? scores.costs[0] : from.cost;
    if (from.isUnmeasured && now.isUnmeasured && !isBroken) {
      const error = fromCost - (from.cost + this.corrected - corrected);
      if (Number.isFinite(error)) [now.cost, this.corrected] = [now.cost + error, this.corrected + error];
    }
    if (isBroken) return void (now.isUnmeasured || this.standAt(now));
    const mayJoin = from.violation + now.violation + stance.violation === 0 && this.clashes < CLASHES.most;
    const hasStepped = !isSame(stance.string, from.string);
    const string =
      hasStepped && mayJoin && joined(this.solution.space, from.string, now.string, stance.string);
    if (string) {
      const measured = [now, stance].map((each) =>
        each.isUnmeasured ? each : { anchorString: each.string, anchorCost: each.cost },
      );
      const { anchorString, anchorCost } = measured[Number(measured[1].anchorCost < measured[0].anchorCost)];
      this.standAt({
        string,
        cost: now.cost + stance.cost - fromCost,
        violation: 0,
        isUnmeasured: true,
        anchorString,
        anchorCost,
      });
    } else if (!(hasStepped && this.pricedCost(stance) < this.pricedCost(now))) this.standAt(now);
  }

  private pricedCost({ cost, violation }: Stance): number {
    return violation > 0 ? cost + (this.penalty.price || Infinity) * violation : cost;
  }

  private get stance(): Stance {
    const { here, isUnmeasured, anchorCost } = this;
    const [string, anchorString] = [this.solution.string.slice(), this.anchorString.slice()];
    return { string, cost: here.cost, violation: here.violation, isUnmeasured, anchorString, anchorCost };
  }

  private standAt({ string, cost, violation, isUnmeasured, anchorString, anchorCost }: Stance): void {
    this.solution.moveTo(string);
    [this.here.cost, this.here.violation] = [cost, violation];
    [this.isUnmeasured, this.anchorCost] = [isUnmeasured, anchorCost];
    this.anchorString.set(anchorString);
    this.solution.space.read(anchorString, this.anchor);
  }

  private get picker(): MovePicker {
    const { seeking, violation } = this.here;
    return (seeking && this.seekingPicker) || this.pickers[Number(violation > 0)];
  }

  private stand(step: Step): void {
    step.begin(0, 0);
    step.hash = this.solution.hash;
  }

  private drawSurveyStep(step: Step): boolean {
    const { solution, unsurveyed } = this;
    while (unsurveyed.length > 0 && !this.here.seeking && this.here.violation === 0) {
      const gene = unsurveyed.pop() as number;
      const value = 1 - solution.genes[gene];
      if (!solution.allows(gene, value)) continue;
      // The first two moves put one member in, and take one out.
      step.begin(1 - value, 0);
      step.add(gene, value);
      step.prediction = Infinity;
      step.hash = solution.hashAfter(step);
      return true;
    }
    return false;
  }

  private propose(j: number): void {
    const random = this.#random;
    const { picker } = this;
    const allowance = this.temperature.allowance(random.uniform());
    const effort = Math.min(1, FULL_EFFORT / ++this.proposals) * Number(this.isForecasting);
    const isBlind = random.uniform() < BLIND_SHARE;
    for (let tried = 0; tried < MOVES_TRIED; tried++) {
      const move = picker.pick(random);
      const draws = isBlind ? 1 : Math.min(MOST_DRAWS * effort, this.outlook.drawsFor(move));
      this.unscreened[j] = Number(draws <= 1);
      if (this.screen(j, move, Math.max(1, draws), allowance)) return;
      picker.reward(move, false);
    }
    const step = this.steps[j];
    let draws = 0;
    do step.begin(picker.pick(random), allowance);
    while (!this.moves[step.move].draw(step) && ++draws < LAST_RESORT_DRAWS);
    if (draws === LAST_RESORT_DRAWS) step.begin(step.move, allowance);
    step.prediction = this.outlook.cost.predict(step);
    this.lookUp(step);
  }

  /** Makes step j the first one drawn that may be within `allowance`, or else the likeliest. False if none leads anywhere new. */
  private screen(j: number, move: number, draws: number, allowance: number): boolean {
    const { steps } = this;
    const spare = steps.length - 1;
    let least = NaN;
    for (let drawn = 0, failed = 0; drawn < draws && failed < FAILURES.first + FAILURES.each * drawn;) {
      const step = steps[spare];
      step.begin(move, allowance);
      const hope = this.moves[move].draw(step) && !this.isDoomed(step) ? this.hopeOf(step) : NaN;
      if (Number.isNaN(hope) || (!(hope >= least) && this.isKnown(step))) failed++;
      else if (++drawn && !(hope >= least)) {
        steps[spare] = steps[j];
        steps[j] = step;
        least = hope;
        if (hope <= allowance) break;
      }
    }
    return !Number.isNaN(least);
  }

  /** With one draw a step there is nothing to choose, but infeasible ground still needs a cost. */
  private get isForecasting(): boolean {
    return this.proposals < (FULL_EFFORT * MOST_DRAWS) / 2 || this.penalty.price > 0 || this.isCoasting;
  }

  private isDoomed(step: Step): boolean {
    return this.outlook.expectsFailure(step) && this.#random.uniform() > DOOMED_SHARE;
  }

  private hopeOf(step: Step): number {
    return this.isForecasting ? this.outlook.hopeOf(step, this.penalty.price) : 0;
  }

  private lookUp(step: Step): number {
    this.moves[step.move].spellOut?.(step);
    return this.tabu.find((step.hash = this.solution.hashAfter(step)));
  }

  /** A step to a solution with a known score competes for free, unless the walk has stood there, which would let it circle. */
  private isKnown(step: Step): boolean {
    const { tabu, steps } = this;
    const slot = this.lookUp(step);
    if (slot < 0 || tabu.visited[slot] || this.isUnmeasured) return slot >= 0;
    // The weights have moved since an infeasible one was scored.
    if (this.weights.isActive && (this.here.seeking || !tabu.feasible[slot])) return true;
    const known = steps.length - 2;
    const score = tabu.scores[slot];
    this.judge(step, tabu.feasible[slot] ? score : 0, tabu.feasible[slot] ? 0 : score);
    if (!isPreferred(step, this.hasKnownStep ? steps[known] : undefined)) return true;
    steps[known + 1] = steps[known];
    steps[known] = step;
    this.hasKnownStep = true;
    return true;
  }

  private judge(step: Step, cost: number, violation: number): void {
    step.cost = cost;
    step.violation = violation;
    step.change = violation > 0 ? step.prediction : cost === this.here.cost ? 0 : cost - this.here.cost;
    step.change ||= this.outlook.tieBreakOf(step);
    if (violation !== this.here.violation)
      step.change += (this.penalty.price || Infinity) * (violation - this.here.violation);
  }

  tell(scores: Scores): void {
    const { steps, temperature, penalty, weights } = this;
    const { seeking } = this.here;
    const { costs } = scores;
    const standsFeasible = !seeking && this.here.violation === 0;
    const violations = weights.weigh(scores, standsFeasible);
    const weighted = weights.violation;
    if (weighted !== undefined) this.here[seeking ? 'cost' : 'violation'] = weighted;
    else if (seeking && weights.isActive) return this.seekFrom(scores, violations);
    const { picker } = this;
    let chosen = this.hasKnownStep ? steps[costs.length] : undefined;
    if (chosen && chosen.change > ROUNDING * Math.abs(this.here.cost))
      temperature.observe(chosen.change, chosen.allowance, false);
    const first = Number(this.isUnmeasured);
    if (this.isUnmeasured && violations[0] > 0) {
      this.hasMetLimit = true;
      return this.startAt(this.anchorString, this.anchorCost, 0);
    }
    if (this.isUnmeasured) {
      this.clashes +=
        CLASHES.rate * (Number(costs[0] > Math.max(this.here.cost, this.anchorCost)) - this.clashes);
      this.here.cost = costs[0];
    }
    this.isUnmeasured = false;
    for (let j = first; j < costs.length; j++) {
      this.hasMetLimit ||= violations[j] > 0;
      if (seeking && violations[j] === 0) return this.startAt(this.population.at(j), costs[j], 0);
      const step = steps[j];
      if (Number.isNaN(violations[j])) {
        this.tabu.add(step, true);
        continue;
      }
      const failed = violations[j] === Infinity;
      this.outlook.learnFailure(step, failed);
      if (!seeking && violations[j] > 0 && !failed) penalty.meet(violations[j], temperature.value);
      this.judge(step, seeking ? violations[j] : costs[j], seeking ? 0 : violations[j]);
      this.learnFrom(step);
      if (this.hasMetLimit && !failed)
        this.outlook.groups?.learnViolation(step, scores.violations[j], violations[j], standsFeasible);
      if (step.change > ROUNDING * Math.abs(this.here.cost))
        temperature.observe(
          step.change,
          step.allowance,
          this.unscreened[j] > 0 && step.violation === 0 && this.here.violation === 0,
        );
      picker.reward(step.move, step.violation === 0 && step.change !== 0 && step.change <= step.allowance);
      if (isPreferred(step, chosen)) chosen = step;
    }
    picker.refresh();
    temperature.endGeneration(chosen !== undefined && chosen.change < 0);
    if (chosen) this.take(chosen);
    if (chosen && weights.isActive)
      weights.standAt(seeking || chosen.violation > 0 ? scores.amounts?.[steps.indexOf(chosen)] : undefined);
    if (seeking) weights.boostBroken();
    if (chosen && !this.hasMetLimit && !seeking && this.clashes < CLASHES.most)
      this.takeOthers(chosen, first, costs.length);
    penalty.endGeneration(this.here.violation > 0);
    if (penalty.outsideFor > LEAST_PATIENCE + this.anchor.length / costs.length)
      this.startAt(this.anchorString, this.anchorCost, 0);
  }

  /** It does not know the amounts where it stands, so it moves to the best neighbour whose amounts it knows. */
  private seekFrom({ costs, amounts }: Scores, violations: Float64Array): void {
    const best = bestOf({ costs, violations });
    if (best < 0 || violations[best] === Infinity) return;
    if (violations[best] === 0) return this.startAt(this.population.at(best), costs[best], 0);
    this.solution.moveTo(this.population.at(best));
    this.weights.standAt(amounts?.[best]);
  }

  private learnFrom(step: Step): void {
    this.tabu.add(step, false);
    this.moves[step.move].observe?.(step, !this.here.seeking && this.here.violation === 0);
    if (this.isForecasting) this.outlook.learn(step, this.penalty.price, this.anchor, this.anchorCost);
  }

  /** Where nothing is infeasible, switches seldom disturb each other, so every flip that was within its allowance is made. */
  private takeOthers(chosen: Step, from: number, end: number): void {
    const { solution, steps } = this;
    for (let j = from; j < end; j++) {
      const step = steps[j];
      if (
        step === chosen ||
        step.count !== 1 ||
        !(step.change <= step.allowance) ||
        chosen.has(step.genes[0])
      )
        continue;
      if (solution.canFlip(step.genes[0], step.values[0])) this.takeUnmeasured(step);
    }
  }

  /** Where the forecast is sure, it anneals on that alone between generations, which costs no call. */
  coast(): void {
    const { outlook, temperature, moves, steps, here } = this;
    if (here.seeking || here.violation > 0) return;
    this.isCoasting =
      (!this.hasMetLimit || !!outlook.groups?.knowsLoads) && moves.some((_, move) => outlook.isSureOf(move));
    if (!this.isCoasting) return;
    const random = this.#random;
    const step = steps[steps.length - 1];
    const tolerance = COASTING.error * temperature.value;
    for (let draws = COASTING.draws * this.population.size; draws > 0; draws--) {
      const move = this.pickers[0].pick(random);
      step.begin(move, 0);
      if (!outlook.isSureOf(move) || !moves[move].draw(step)) continue;
      step.change = outlook.cost.predict(step);
      if (outlook.cost.error > tolerance || !temperature.accepts(step.change, random)) continue;
      moves[move].spellOut?.(step);
      if (!this.hasMetLimit || !outlook.overloads(step)) this.takeUnmeasured(step);
    }
  }

  private takeUnmeasured(step: Step): void {
    if (!this.isUnmeasured) {
      this.anchorString.set(this.solution.string);
      this.anchorCost = this.here.cost;
    }
    this.isUnmeasured = true;
    this.here.cost += step.change;
    this.solution.take(step);
  }

  private take(step: Step): void {
    const { solution } = this;
    const wasOutside = this.here.violation > 0;
    if (step.violation === 0 && step.cost !== (wasOutside ? this.anchorCost : this.here.cost))
      this.penalty.countFind(wasOutside);
    if (step.violation > 0 && !wasOutside) {
      this.anchor.set(solution.genes);
      this.anchorString.set(solution.string);
      this.anchorCost = this.here.cost;
    }
    if (step.violation === 0) this.suspects.clear();
    else if (step.violation > this.here.violation) this.suspects.blame(step);
    solution.take(step);
    this.tabu.add(step, true);
    this.here.cost = step.violation > 0 ? this.here.cost + step.prediction : step.cost;
    this.here.violation = step.violation;
  }
}

/** Of the steps within their allowance: the greatest gain, else the first loss, and a level step last, since those never run out. */
function isPreferred({ change, allowance }: Step, other?: Step): boolean {
  if (!(change <= allowance)) return false;
  return !other || (change < 0 ? change < other.change : other.change === 0 && change > 0);
}
