/** Which bits act together. A new object stands for new knowledge. */
export interface Interactions {
  /** Two bits, the lower first, and how strongly; strongest first. */
  pairs: [i: number, j: number, strength: number][];
  /** True where a strength is a measured change of fitness, and false where it is inferred from good solutions, from 0 to 1. */
  measured: boolean;
  /** Whether the pairs explain every value checked, so that no other pair has shown an effect. */
  isWhole: boolean;
  /** Only then: the bits that have shown no effect at all. */
  idle?: number[];
  /** Set where each strength is a correlation of two numbers, from −1 to 1, and says what it is taken from. */
  correlated?: 'curvature' | 'gaussian';
}

/** The mean and the standard deviation of each binned number of the `SearchSpace`, as positions on its scale. */
export interface Bands {
  means: Float64Array;
  deviations: Float64Array;
  /** They are those of CMA-ES's Gaussian, and otherwise of the solutions that `among` counts. */
  gaussian?: true;
}

/** What the charts show of an algorithm. The arrays are live: copy what you keep. */
export interface Model {
  probabilities: Float64Array;
  /** Where it searches variables and not their bits: the chance of each cell of the `SearchSpace`. */
  chances?: Float64Array;
  /** The distance that probabilities keep from 0 and 1. */
  margin: number;
  /** 1 − Π(1 − v), the share of its greatest variance that a neutral bit has gathered. */
  drift: number;
  /** Only for `auto`: its phase, how often it has started afresh, and how many of those starts have reached the best score. */
  cycle?: { phase: string; restarts: number; reached?: number };
  interactions?: Interactions;
  bands?: Bands;
  /** Set where the probabilities are no model's, but the shares of each value among this many of the best distinct solutions. */
  among?: number;
  /** With cumulation: each bit's path s, and the threshold that s² had to pass in the last generation. */
  gate?: { paths: Float64Array; thresholds: Float64Array };
}
