// Classic constrained designs and test problems, with their best known costs. Each rule holds at 0 or less.
import { integer, real } from '../../dist/index.mjs';

const design = (optimum, bounds, cost, rules) => ({
  optimum,
  variables: Object.fromEntries(
    bounds.map((each, i) => [`x${i}`, Array.isArray(each) ? real(...each) : each]),
  ),
  fitness: (values) => cost(Object.values(values)),
  rules: (values) => rules(Object.values(values)),
});
const times = (count, bound) => new Array(count).fill(bound);

function weldedBeamRules([h, l, t, b]) {
  const [load, length, modulus, shear] = [6000, 14, 30e6, 12e6];
  const radius = Math.hypot(l / 2, (h + t) / 2);
  const direct = load / (Math.SQRT2 * h * l);
  const twist =
    (load * (length + l / 2) * radius) / (2 * Math.SQRT2 * h * l * (l ** 2 / 12 + ((h + t) / 2) ** 2));
  const buckling =
    ((4.013 * modulus * t * b ** 3) / 6 / length ** 2) *
    (1 - (t / 2 / length) * Math.sqrt(modulus / 4 / shear));
  return [
    Math.sqrt(direct ** 2 + (direct * twist * l) / radius + twist ** 2) - 13_600,
    (6 * load * length) / (b * t * t) - 30_000,
    h - b,
    0.10471 * h * h + 0.04811 * t * b * (14 + l) - 5,
    0.125 - h,
    (4 * load * length ** 3) / (modulus * t ** 3 * b) - 0.25,
    load - buckling,
  ];
}

export const DESIGNS = {
  'tension spring': design(
    0.012665233,
    [
      [0.05, 2],
      [0.25, 1.3],
      [2, 15],
    ],
    ([d, D, n]) => (n + 2) * D * d * d,
    ([d, D, n]) => [
      1 - (D ** 3 * n) / (71_785 * d ** 4),
      (4 * D * D - d * D) / (12_566 * (D * d ** 3 - d ** 4)) + 1 / (5108 * d * d) - 1,
      1 - (140.45 * d) / (D * D * n),
      (D + d) / 1.5 - 1,
    ],
  ),
  'welded beam': design(
    1.724852,
    [
      [0.1, 2],
      [0.1, 10],
      [0.1, 10],
      [0.1, 2],
    ],
    ([h, l, t, b]) => 1.10471 * h * h * l + 0.04811 * t * b * (14 + l),
    weldedBeamRules,
  ),
  'pressure vessel': design(
    6059.714335,
    [integer(1, 99), integer(1, 99), [10, 200], [10, 200]],
    ([s, h, r, l]) =>
      (0.6224 * s * r * l) / 16 +
      (1.7781 * h * r * r) / 16 +
      (3.1661 * s * s * l) / 256 +
      (19.84 * s * s * r) / 256,
    ([s, h, r, l]) => [
      0.0193 * r - s / 16,
      0.00954 * r - h / 16,
      1_296_000 - Math.PI * r * r * l - (4 / 3) * Math.PI * r ** 3,
    ],
  ),
  'speed reducer': design(
    2994.471066,
    [[2.6, 3.6], [0.7, 0.8], integer(17, 28), [7.3, 8.3], [7.3, 8.3], [2.9, 3.9], [5, 5.5]],
    ([b, m, z, l1, l2, d1, d2]) =>
      0.7854 * b * m * m * (3.3333 * z * z + 14.9334 * z - 43.0934) -
      1.508 * b * (d1 * d1 + d2 * d2) +
      7.4777 * (d1 ** 3 + d2 ** 3) +
      0.7854 * (l1 * d1 * d1 + l2 * d2 * d2),
    ([b, m, z, l1, l2, d1, d2]) => [
      27 / (b * m * m * z) - 1,
      397.5 / (b * m * m * z * z) - 1,
      (1.93 * l1 ** 3) / (m * z * d1 ** 4) - 1,
      (1.93 * l2 ** 3) / (m * z * d2 ** 4) - 1,
      Math.sqrt(((745 * l1) / (m * z)) ** 2 + 16.9e6) / (110 * d1 ** 3) - 1,
      Math.sqrt(((745 * l2) / (m * z)) ** 2 + 157.5e6) / (85 * d2 ** 3) - 1,
      (m * z) / 40 - 1,
      (5 * m) / b - 1,
      b / (12 * m) - 1,
      (1.5 * d1 + 1.9) / l1 - 1,
      (1.1 * d2 + 1.9) / l2 - 1,
    ],
  ),
  'three-bar truss': design(
    263.8958434,
    times(2, [0.001, 1]),
    ([a, b]) => 100 * (2 * Math.SQRT2 * a + b),
    ([a, b]) => [
      (2 * (Math.SQRT2 * a + b)) / (Math.SQRT2 * a * a + 2 * a * b) - 2,
      (2 * b) / (Math.SQRT2 * a * a + 2 * a * b) - 2,
      2 / (a + Math.SQRT2 * b) - 2,
    ],
  ),
  cantilever: design(
    1.339956,
    times(5, [0.01, 100]),
    (x) => 0.0624 * x.reduce((a, b) => a + b),
    (x) => [[61, 37, 19, 7, 1].reduce((sum, load, i) => sum + load / x[i] ** 3, -1)],
  ),
  'a thin crescent, g06': design(
    -6961.81388,
    [
      [13, 100],
      [0, 100],
    ],
    ([a, b]) => (a - 10) ** 3 + (b - 20) ** 3,
    ([a, b]) => [100 - (a - 5) ** 2 - (b - 5) ** 2, (a - 6) ** 2 + (b - 5) ** 2 - 82.81],
  ),
  'eight rules, g07': design(
    24.3062091,
    times(10, [-10, 10]),
    ([a, b, c, d, e, f, g, h, i, j]) =>
      a * a +
      b * b +
      a * b -
      14 * a -
      16 * b +
      (c - 10) ** 2 +
      4 * (d - 5) ** 2 +
      (e - 3) ** 2 +
      2 * (f - 1) ** 2 +
      5 * g * g +
      7 * (h - 11) ** 2 +
      2 * (i - 10) ** 2 +
      (j - 7) ** 2 +
      45,
    ([a, b, c, d, e, f, g, h, i, j]) => [
      4 * a + 5 * b - 3 * g + 9 * h - 105,
      10 * a - 8 * b - 17 * g + 2 * h,
      -8 * a + 2 * b + 5 * i - 2 * j - 12,
      3 * (a - 2) ** 2 + 4 * (b - 3) ** 2 + 2 * c * c - 7 * d - 120,
      5 * a * a + 8 * b + (c - 6) ** 2 - 2 * d - 40,
      a * a + 2 * (b - 2) ** 2 - 2 * a * b + 14 * e - 6 * f,
      0.5 * (a - 8) ** 2 + 2 * (b - 4) ** 2 + 3 * e * e - f - 30,
      -3 * a + 6 * b + 12 * (i - 8) ** 2 - 7 * j,
    ],
  ),
  'a heat exchanger, g10': design(
    7049.248021,
    [[100, 1e4], ...times(2, [1000, 1e4]), ...times(5, [10, 1000])],
    ([a, b, c]) => a + b + c,
    ([a, b, c, d, e, f, g, h]) => [
      0.0025 * (d + f) - 1,
      0.0025 * (e + g - d) - 1,
      0.01 * (h - e) - 1,
      833.33252 * d + 100 * a - a * f - 83_333.333,
      1250 * (e - d) + b * d - b * g,
      1_250_000 + c * e - c * h - 2500 * e,
    ],
  ),
};
