/** How a generation did. A lower violation wins; among equal violations, a lower cost. */
export interface Scores {
  /** The fitness, negated when maximising; 0 for an infeasible string. */
  readonly costs: Float64Array;
  /** 0 for a feasible string. */
  readonly violations: Float64Array;
}

export function createScores(size: number): Scores {
  return { costs: new Float64Array(size), violations: new Float64Array(size) };
}

export function beats(cost: number, violation: number, otherCost: number, otherViolation: number): boolean {
  return violation === otherViolation ? cost < otherCost : violation < otherViolation;
}

export function tied({ costs, violations }: Scores, a: number, b: number): boolean {
  return costs[a] === costs[b] && violations[a] === violations[b];
}

/** Ciura's gaps, extended by factors of 2.25. */
const GAPS = [1, 4, 10, 23, 57, 132, 301, 701, 1577, 3548, 7983, 17_961, 40_412];

/**
 * Fills `order` with the strings' indices, best first; of tied strings, the one drawn first leads.
 * Past the `leading` ranks and the strings tied with them, the order is left open.
 * A Shell sort, because the built-in sort's callback costs more than a whole small generation.
 */
export function rank(scores: Scores, order: Int32Array, leading = order.length): void {
  const size = order.length;
  const { costs, violations } = scores;
  for (let i = 0; i < size; i++) order[i] = i;
  let level = 0;
  while (level + 1 < GAPS.length && 6 * GAPS[level + 1] < size) level++;
  for (; level >= 0; level--) {
    const gap = GAPS[level];
    for (let i = gap; i < size; i++) {
      const moving = order[i];
      const cost = costs[moving];
      const violation = violations[moving];
      if (
        gap === 1 &&
        i >= leading &&
        beats(costs[order[leading - 1]], violations[order[leading - 1]], cost, violation)
      )
        continue;
      let place = i;
      for (; place >= gap; place -= gap) {
        const other = order[place - gap];
        const otherCost = costs[other];
        const otherViolation = violations[other];
        const equal = cost === otherCost && violation === otherViolation;
        if (equal ? other < moving : beats(otherCost, otherViolation, cost, violation)) break;
        order[place] = other;
      }
      order[place] = moving;
    }
  }
}
