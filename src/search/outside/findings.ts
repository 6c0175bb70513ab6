import { Archive } from '../../algorithms/archive/archive.js';
import { lessonOf } from '../../algorithms/lesson.js';
import { beats } from '../../algorithms/ranking.js';
import { valueSpaceOf } from '../../algorithms/values/value-kernel.js';
import { type CallResult, objectivesOf, outcomeOf } from '../../evaluation/outcome.js';
import type { Best, StartEvent } from '../../records/events.js';
import { restoreFields, saveFields } from '../../space/fields.js';
import { bySolution, type GivenScore, merged } from '../../space/given.js';
import { costSign } from '../../space/goal.js';
import { flipped } from '../../space/objectives.js';
import type { Population } from '../../space/population.js';
import { Answer } from '../answer.js';
import type { EvaluationLog } from '../evaluation-log.js';
import { FrontAnswer } from '../front-answer.js';
import { offerGiven } from '../given-scores.js';
import { Ledger } from '../ledger.js';
import { RuleBook } from '../rule-book.js';
import { Slot, Tally } from '../tally.js';

export type Shape = Pick<StartEvent, 'bits' | 'goal' | 'objectives' | 'variables'>;

const SAVED_FIELDS = ['tally', 'archive', 'answer', 'frontAnswer'];

/** The best, the runners-up and the front of the scores that it is given, whichever algorithm asked for them. */
export class Findings {
  readonly tally: Tally;
  readonly archive: Archive;
  readonly answer: Answer;
  readonly frontAnswer?: FrontAnswer;
  readonly ledger: Ledger;
  readonly rules = new RuleBook(false);
  private readonly sign: number;
  private readonly cost = new Float64Array(1);

  constructor(
    private readonly shape: Shape,
    log?: EvaluationLog,
  ) {
    const { bits, goal, objectives, variables } = shape;
    this.sign = costSign(goal);
    this.tally = new Tally(new ArrayBuffer(Tally.bytesFor(bits)));
    this.archive = new Archive(bits, valueSpaceOf(variables));
    this.answer = new Answer(this.archive, this.tally, this.sign);
    this.frontAnswer = objectives && new FrontAnswer(objectives, this);
    this.ledger = new Ledger(this.sign, log);
  }

  best(): Best | null {
    this.frontAnswer?.showBalanced();
    return this.tally.best();
  }

  /** Call it first. */
  takeHistory(rows: readonly GivenScore[]): void {
    if (rows.length > 0) offerGiven(this, lessonOf(bySolution(rows).map(merged), this.shape));
  }

  /** Takes the score of a lone string, as the next evaluation. */
  record(string: Population, result: CallResult): void {
    const outcome = outcomeOf(result);
    this.offer(string, 0, result);
    const { evaluations } = this.tally;
    this.ledger.recordOne(string, 0, outcome, evaluations, objectivesOf(result));
    if (typeof outcome === 'number' && !this.frontAnswer)
      this.archive.top.offerAll(string, this.cost.fill(this.sign * outcome), 0, 1, evaluations, true);
  }

  /** The same for the best and the front alone, which is far quicker. */
  offer(population: Population, index: number, result: CallResult): void {
    const { archive, tally, frontAnswer } = this;
    const { objectives } = this.shape;
    const outcome = outcomeOf(result);
    const cost = typeof outcome === 'number' ? this.sign * outcome : 0;
    const violation = typeof outcome === 'number' ? 0 : outcome.violation;
    const amounts = typeof result === 'number' ? undefined : result.amounts;
    tally.numbers[Slot.evaluations]++;
    if (typeof result !== 'number') this.rules.check(result);
    if (frontAnswer && objectives && violation === 0) {
      frontAnswer.offer(population, index, flipped(objectives, objectivesOf(result) ?? []), amounts);
      archive.best.violation = 0;
    } else if (violation < Infinity && beats(cost, violation, archive.best.cost, archive.best.violation)) {
      archive.offerBest(population, index, cost, violation);
      this.answer.acceptBest(population, index, cost, violation);
      tally.bestViolations = this.rules.violationsOf(amounts);
    }
  }

  save(): { fields: unknown; violations?: Best['violations'] } {
    return { violations: this.best()?.violations, fields: saveFields(this, SAVED_FIELDS) };
  }

  restore({ fields, violations }: ReturnType<Findings['save']>): void {
    restoreFields(this, fields);
    this.rules.recall(violations);
    this.tally.bestViolations = violations;
  }
}
