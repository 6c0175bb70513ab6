import { range } from 'd3-array';
import { type Options, parseOptions, type ResolvedOptions } from '../algorithms/options.js';
import { asPaperRule, STAND_IN, type PaperRule } from '../algorithms/pbil/paper-rule.js';
import { RankWeights } from '../algorithms/pbil/weights.js';
import { resolveOptions } from '../algorithms/resolve-options.js';
import { callDescribe } from '../evaluation/call-describe.js';
import { drawSolution } from '../evaluation/draw-solution.js';
import { loggable } from '../problem/check-variables.js';
import {
  type BatchProblem,
  type BatchVariablesProblem,
  checkProblem,
  type Problem,
  type UncheckedProblem,
  type VariablesProblem,
} from '../problem/problem.js';
import type { Goal } from '../space/goal.js';
import type { Goals } from '../space/objectives.js';
import { betweenUnits, linkageOf } from '../records/linkage.js';
import type { Objective } from '../space/objectives.js';
import { Random } from '../space/random.js';
import { SearchSpace } from '../space/search-space.js';
import { unitsOf } from '../space/units.js';
import { UsageError } from '../space/usage-error.js';
import { withNames } from '../space/value-names.js';
import { valuesOfText } from '../space/values.js';
import { type Variables } from '../space/variables.js';
import {
  checkBit,
  checkChances,
  checkObjective,
  checkPlane,
  checkProbabilities,
  checkSamples,
  checkString,
} from './check-query.js';
import { isIdle, retried } from './importance.js';
import { Absorption } from './landscape/absorption.js';
import { driftField, generationsOnSlice } from './landscape/field.js';
import {
  budgetOfInteractions,
  exactInteractions,
  type Found,
  interactionsOfValues,
  measureInteractions,
} from './landscape/interactions.js';
import { Landscape } from './landscape/landscape.js';
import { contradicts, showsNoise } from './landscape/noise.js';
import { type Rule, sampledStep } from './landscape/sampled-step.js';
import { sampledStructure } from './landscape/sampled-structure.js';
import { selectionAt } from './landscape/selection.js';
import { CORNERS, Slice } from './landscape/slice.js';
import { exactStructure, type Structure } from './landscape/structure.js';
import { NO_THEORY_NOTE } from './no-theory.js';
import { costsAt } from './probe/costs.js';
import { probeBits } from './probe/probe-bits.js';
import { PROBE_ERROR_RATE } from './probe/roles.js';
import {
  type Answer,
  DEFAULT_PROBE_SAMPLES,
  MAX_EXACT_BITS,
  type Plane,
  type Query,
  type QuestionKind,
} from './reports.js';
import { Scorer } from './scorer.js';
import { createDrawFromBits, drawFromChances } from './variables/draw.js';
import { canEnumerate, Solutions } from './variables/exact.js';
import { sampledVariables, tryFields } from './variables/sampled.js';

/** These need no `objective`. */
const OF_ALL_OBJECTIVES: QuestionKind[] = ['objectives', 'score', 'portrait'];

/** The landscape analysis and the bit probes, in this thread. */
export function analyze<G extends Goals = Goal>(problem: Problem<G> | BatchProblem<G>): Analyzer;
export function analyze<V extends Variables, G extends Goals = Goal>(
  problem: VariablesProblem<V, G> | BatchVariablesProblem<V, G>,
): Analyzer;
export function analyze(problem: UncheckedProblem): Analyzer {
  return new Analyzer(new Scorer(checkProblem(problem)));
}

/** Answers questions about one function, exactly where that is possible. */
export class Analyzer {
  private readonly seed: number;
  /** Of a problem with `variables`, which holds the names of those values that are objects. */
  private readonly space?: SearchSpace;
  private keptFor?: Objective;
  private landscape?: Landscape;
  /** Whether a string has scored two values; undefined until that has been tried. */
  private sawNoise?: boolean;
  private structure?: Structure;
  private slice?: { key: string; slice: Slice };

  constructor(private readonly scorer: Scorer) {
    this.seed = resolveOptions(scorer.problem.options, scorer.problem).seed;
    const { variables } = scorer.problem;
    this.space = variables && new SearchSpace(withNames(loggable(variables)));
  }

  /** Ask one question at a time. Evaluations of the whole landscape are kept for later questions. */
  async ask<Kind extends QuestionKind>(kind: Kind, query: Query<Kind>): Promise<Answer<Kind>> {
    const { scorer } = this;
    const objective = query?.objective;
    if (objective === undefined && OF_ALL_OBJECTIVES.includes(kind)) scorer.objective = undefined;
    else this.choose(objective);
    scorer.beginQuestion();
    const { constrained } = scorer;
    const answer = await this.answers[kind](query);
    if (!scorer.answered && scorer.firstFailure !== undefined)
      throw new Error(
        `Every call failed, so there is nothing to analyse although onFailure is 'skip': ${scorer.firstFailure}`,
      );
    if (scorer.constrained === constrained || this.structure?.exhaustive) return answer;
    // The samples were planned for a function that scores every string.
    this.structure = undefined;
    return kind === 'summary' || (kind === 'probe' && this.space) ? this.answers[kind](query) : answer;
  }

  private readonly answers: { [Kind in QuestionKind]: (query: Query<Kind>) => Promise<Answer<Kind>> } = {
    objectives: async () => [...this.scorer.objectives],
    summary: async ({ rule }) => {
      const { space } = this;
      const { problem } = this.scorer;
      const { bits, goal, labels, noisy } = problem;
      const structure = await (space && !space.isBinary
        ? this.summarizeValues(space, rule)
        : this.summarizeBits(rule));
      if (space && structure.optima)
        for (const string of Object.values(structure.optima).flatMap(({ best }) => best))
          string.values = valuesOfText(space.variables, string.bits);
      const { firstFailure, objective } = this.scorer;
      const meanings = space?.isBinary && { meanings: meaningsOf(space) };
      return {
        bits,
        goal,
        ...(objective && { objective: objective.name }),
        labels,
        ...meanings,
        ...structure,
        undeclaredNoise: structure.noisy && !noisy,
        ...(firstFailure !== undefined && { firstFailure }),
      };
    },
    score: async ({ bits }) => this.scorer.scoreOne(checkString(bits, this.scorer.bits)),
    portrait: async ({ bits }) => {
      const { describe, draw } = this.scorer.problem;
      const string = checkString(bits, this.scorer.bits);
      return {
        ...(describe && { description: await callDescribe(describe, string) }),
        ...(draw && drawSolution(draw, string)),
      };
    },
    costs: async ({ bits, held }) =>
      costsAt(this.scorer, checkString(bits, this.scorer.bits), new Set(held), this.space),
    interactions: async () => {
      const maxEvaluations = budgetOfInteractions(this.scorer.bits);
      const { outcome, interactions } = await this.interactionsWithin(maxEvaluations);
      const units = unitsOf(this.scorer.problem);
      const linkage = interactions && linkageOf(betweenUnits(interactions, units));
      return { outcome, linkage, units, evaluations: this.scorer.evaluations, maxEvaluations };
    },
    step: async (query) => {
      const rule = this.ruleOf(query.rule).options;
      const at = checkProbabilities('at', query.at ?? rule.initial, this.scorer.bits);
      const landscape = await this.enumerate(rule.seed);
      if (!landscape || !selectsOnlyTheBest(rule)) return sampledStep(this.scorer, rule, at, landscape);
      return { at, exact: true, errors: at.map(() => 0), ...selectionAt(landscape, at, rule.populationSize) };
    },
    field: async (query) => {
      const rule = this.ruleOf(query.rule).options;
      const plane = checkPlane(query, this.scorer.bits);
      const slice = await this.sliceOf(rule, plane);
      return driftField(
        this.scorer,
        rule,
        plane,
        slice,
        selectsOnlyTheBest(rule) ? this.landscape : undefined,
      );
    },
    basins: async (query) => (await this.absorptionOf(query)).basins(this.scorer),
    paths: async (query) => {
      const [x, y] = checkProbabilities('from', query.from, 2);
      return (await this.absorptionOf(query)).paths([x, y], this.scorer);
    },
    probe: async (query) => {
      const { scorer } = this;
      const { samples = DEFAULT_PROBE_SAMPLES, seed = this.seed } = query;
      checkSamples(samples);
      if ('chances' in query || query.byVariable)
        return this.probeVariables(query, samples, new Random(seed, 3));
      const { bits = range(scorer.bits), acting = [] } = query;
      for (const bit of bits) checkBit(bit, scorer.bits);
      const probabilities = checkProbabilities('probabilities', query.probabilities, scorer.bits);
      const probing = { samples, bits, probabilities, acting, noisy: this.noisy };
      const found = await probeBits(scorer, probing, new Random(seed, 3));
      if (found.noisy) this.noteNoise();
      return {
        ...found,
        samples,
        errorRate: PROBE_ERROR_RATE,
        evaluations: scorer.evaluations,
      };
    },
  };

  /** What is kept between questions holds for one objective. */
  private choose(name?: string): void {
    const objective = checkObjective(name, this.scorer.objectives);
    this.scorer.objective = objective;
    if (objective === this.keptFor) return;
    this.keptFor = objective;
    this.landscape = this.sawNoise = this.structure = this.slice = undefined;
  }

  private async interactionsWithin(budget: number): Promise<Found> {
    const { scorer, space, seed } = this;
    const byValues = space && !space.isBinary;
    const landscape = byValues ? undefined : await this.enumerate(seed);
    if (landscape) return exactInteractions(landscape);
    await this.checkForNoise(seed);
    if (this.noisy) return { outcome: 'noisy' };
    const random = new Random(seed, 7);
    return byValues
      ? interactionsOfValues(scorer, space, random, budget)
      : measureInteractions(scorer, random, budget);
  }

  private async probeVariables(
    query: Query<'probe'>,
    samples: number,
    random: Random,
  ): Promise<Answer<'probe'>> {
    const { scorer, space } = this;
    if (!space) throw new UsageError('This problem has no variables to probe. Give only probabilities.');
    const draw =
      'chances' in query
        ? drawFromChances.bind(null, space, checkChances(query.chances, space.cells), random)
        : createDrawFromBits(
            space,
            checkProbabilities('probabilities', query.probabilities, space.bits),
            random,
          );
    const sampling = { scorer, space, random, noisy: this.noisy, local: true };
    const { tallies, noisy } = await tryFields(sampling, space.fields, samples, draw);
    if (noisy) this.noteNoise();
    const variables = tallies.map((each) => each.report());
    const idle = range(variables.length).filter((f) => isIdle(variables[f]));
    if (!noisy && idle.length > 0) {
      const drawAny = (): Float64Array => {
        const genes = new Float64Array(space.genes);
        space.draw(random, genes);
        return genes;
      };
      const away = await tryFields(
        sampling,
        idle.map((f) => space.fields[f]),
        samples,
        drawAny,
      );
      away.tallies.forEach((tally, k) => (variables[idle[k]] = retried(variables[idle[k]], tally.report())));
    }
    return {
      bits: [],
      variables,
      samples,
      noisy,
      errorRate: PROBE_ERROR_RATE,
      evaluations: scorer.evaluations,
    };
  }

  private async summarizeBits(rule?: Options): Promise<Structure & PaperRule> {
    const paperRule = this.ruleOf(rule);
    return { ...paperRule, ...(await this.structureOf(paperRule.options)) };
  }

  private async summarizeValues(
    space: SearchSpace,
    rule?: Options,
  ): Promise<Structure & { options: ResolvedOptions }> {
    const { problem } = this.scorer;
    const options = resolveOptions({ ...problem.options, seed: this.seed, ...parseOptions(rule) }, problem);
    return { options, ...(await this.structureByValues(space, options.seed)) };
  }

  private async structureByValues(space: SearchSpace, seed: number): Promise<Structure> {
    if (this.structure) return this.structure;
    const { scorer } = this;
    await this.checkForNoise(seed);
    const isSmall = !this.noisy && canEnumerate(space);
    const exact = isSmall ? await new Solutions(scorer, space).structure() : undefined;
    if (isSmall && !exact) this.noteNoise();
    const structure =
      exact ?? (await sampledVariables({ scorer, space, random: new Random(seed), noisy: this.noisy }));
    if (structure.noisy) this.noteNoise();
    return (this.structure = structure);
  }

  private ruleOf(changes?: Options): PaperRule {
    if (this.space && !this.space.isBinary) throw new UsageError(NO_THEORY_NOTE);
    const { problem, bits } = this.scorer;
    const own = { ...problem.options, seed: this.seed };
    const { substitutedFor } = asPaperRule(resolveOptions(own, problem), bits);
    const given = { ...own, ...(substitutedFor && STAND_IN), ...parseOptions(changes) };
    const rule = asPaperRule(resolveOptions(given, problem), bits);
    return substitutedFor ? { ...rule, substitutedFor } : rule;
  }

  private async structureOf({ seed }: Rule): Promise<Structure> {
    if (this.structure) return this.structure;
    const landscape = await this.enumerate(seed);
    const structure = landscape
      ? exactStructure(landscape, this.scorer.constrained)
      : await sampledStructure(this.scorer, new Random(seed), this.noisy);
    if (structure.noisy) this.noteNoise();
    return (this.structure = structure);
  }

  private get noisy(): boolean {
    return this.scorer.problem.noisy || this.sawNoise === true;
  }

  /** Forgets the results that assumed one score for each string. */
  private noteNoise(): void {
    if (!this.noisy) this.landscape = this.structure = undefined;
    this.sawNoise = true;
  }

  private async checkForNoise(seed: number): Promise<void> {
    if (!this.scorer.problem.noisy) this.sawNoise ??= await showsNoise(this.scorer, new Random(seed, 6));
  }

  /** Undefined for a function that is noisy or too large to enumerate. */
  private async enumerate(seed: number): Promise<Landscape | undefined> {
    await this.checkForNoise(seed);
    if (this.landscape || this.scorer.bits > MAX_EXACT_BITS || this.noisy) return this.landscape;
    const landscape = await Landscape.enumerate(this.scorer);
    if (await contradicts(this.scorer, landscape)) this.noteNoise();
    else this.landscape = landscape;
    return this.landscape;
  }

  private async sliceOf(rule: Rule, plane: Plane): Promise<Slice> {
    const score = (await this.enumerate(rule.seed))?.lookUp ?? this.scorer.score;
    const wanted = generationsOnSlice(rule) * rule.populationSize;
    const contexts = this.noisy ? wanted : Slice.contextsFor(plane, wanted);
    const key = JSON.stringify([plane.pair, plane.held, contexts]);
    if (this.slice?.key !== key) {
      this.scorer.begin('Sampling the other bits', CORNERS * contexts);
      this.slice = { key, slice: await Slice.sample(plane, contexts, score, new Random(rule.seed, 5)) };
    }
    return this.slice.slice;
  }

  private async absorptionOf(query: Query<'basins'>): Promise<Absorption> {
    const rule = this.ruleOf(query.rule).options;
    const slice = await this.sliceOf(rule, checkPlane(query, this.scorer.bits));
    this.scorer.begin('Running to the corners');
    return new Absorption(slice, rule);
  }
}

function meaningsOf({ fields }: SearchSpace): [string, string][] {
  return fields.flatMap(({ members, scale, bits }) => {
    const text = (level: number): string => JSON.stringify(scale.valueAt(level));
    return range(bits).map((): [string, string] => (members ? ['out', 'in'] : [text(0), text(1)]));
  });
}

/** Theorem 1 then applies under either tie rule, since tied strings are equally likely to be drawn first. */
function selectsOnlyTheBest({ weights, populationSize, selectionSize }: Rule): boolean {
  const { leading, sum } = new RankWeights(weights, populationSize, selectionSize);
  return leading === 1 && sum === 1;
}
