const LEAST_PIVOT = 1e-15;

/** The lower factor L of a positive definite matrix L Lᵀ, grown a row at a time. */
export class Cholesky {
  size = 0;
  private readonly cells: Float64Array;
  #inverted?: Float64Array;

  constructor(readonly capacity: number) {
    this.cells = new Float64Array(capacity * capacity);
  }

  /** Replaces `vector` by L⁻¹ `vector`, and returns the square of its length. */
  solveLower(vector: Float64Array): number {
    const { cells, size, capacity } = this;
    let square = 0;
    for (let i = 0; i < size; i++) {
      vector[i] = (vector[i] - dot(cells, i * capacity, vector, 0, i)) / cells[i * capacity + i];
      square += vector[i] * vector[i];
    }
    return square;
  }

  /** Replaces `vector` by (L Lᵀ)⁻¹ `vector`. */
  solve(vector: Float64Array): void {
    this.solveLower(vector);
    this.solveUpper(vector);
  }

  /** Replaces `vector` by L `vector`. */
  multiply(vector: Float64Array): void {
    const { cells, size, capacity } = this;
    for (let i = size - 1; i >= 0; i--) vector[i] = dot(cells, i * capacity, vector, 0, i + 1);
  }

  /** Factors a whole square `matrix` of its capacity. No pivot's square falls below a trace of its diagonal entry. */
  factorise(matrix: Float64Array): void {
    const { capacity } = this;
    const row = new Float64Array(capacity);
    this.size = 0;
    for (let i = 0; i < capacity; i++) {
      for (let j = 0; j < i; j++) row[j] = matrix[i * capacity + j];
      this.append(row, matrix[i * capacity + i], LEAST_PIVOT * matrix[i * capacity + i]);
    }
  }

  /** Replaces `vector` by L⁻ᵀ `vector`. */
  solveUpper(vector: Float64Array): void {
    const { cells, size, capacity } = this;
    for (let i = size - 1; i >= 0; i--) {
      const value = (vector[i] /= cells[i * capacity + i]);
      for (let j = 0; j < i; j++) vector[j] -= value * cells[i * capacity + j];
    }
  }

  /** Adds a row of the matrix, and overwrites `row`. Rounding cannot take the pivot's square below `least`. */
  append(row: Float64Array, diagonal: number, least: number): void {
    const { cells, size, capacity } = this;
    cells[size * capacity + size] = Math.sqrt(Math.max(least, diagonal - this.solveLower(row)));
    for (let j = 0; j < size; j++) cells[size * capacity + j] = row[j];
    this.size++;
  }

  /** Fills the lower triangle of `inverse`, whose rows are `capacity` apart, with that of (L Lᵀ)⁻¹. */
  invert(inverse: Float64Array): void {
    const { cells, size, capacity } = this;
    const inverted = (this.#inverted ??= new Float64Array(capacity * capacity));
    // Row j of `inverted` is column j of L⁻¹.
    for (let j = 0; j < size; j++) {
      const start = j * capacity + j;
      inverted[start] = 1 / cells[start];
      for (let i = j + 1; i < size; i++)
        inverted[start + i - j] =
          -dot(cells, i * capacity + j, inverted, start, i - j) / cells[i * capacity + i];
    }
    for (let i = 0; i < size; i++)
      for (let j = 0; j <= i; j++)
        inverse[i * capacity + j] = dot(inverted, i * capacity + i, inverted, j * capacity + i, size - i);
  }
}

/** Two sums, so that the processor need not wait for each addition. */
export function dot(a: Float64Array, fromA: number, b: Float64Array, fromB: number, count: number): number {
  let even = 0;
  let odd = 0;
  let k = 0;
  for (; k + 1 < count; k += 2) {
    even += a[fromA + k] * b[fromB + k];
    odd += a[fromA + k + 1] * b[fromB + k + 1];
  }
  return k < count ? even + odd + a[fromA + k] * b[fromB + k] : even + odd;
}
