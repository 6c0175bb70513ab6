import { CORRELATED } from '../../../src/format/interactions.js';
import { countOf, formatCount, formatNumber } from '../../../src/format/wording.js';
import type { Linkage } from '../../../src/records/events.js';
import { LEAST_CORRELATION } from '../../../src/space/limits.js';
import type { Units } from '../../../src/space/units.js';
import { bitName, shorten, shortenMiddle } from '../../plot/labels.js';
import { bitAt, heightForNames, LABEL_LENGTH, namedAxis } from '../toolkit/axes.js';
import { swatch } from '../toolkit/legend.js';
import { outlineMark } from '../toolkit/marks.js';
import type { FigureKind, LegendEntry, Picture } from '../toolkit/picture.js';

export interface LinkageScene {
  /** It has at least one pair. */
  linkage: Linkage;
  units: Units;
}

/** The palette fades into the page at ½, so the weakest link starts above that. */
const FAINTEST = 0.62;
/** The height of the names under the plot. */
const TURNED_NAMES = 70;

/** A matrix of the linked bits, with each group's side by side. */
export const interactions: FigureKind<LinkageScene> = {
  name: 'interactions',
  title: 'Interactions',
  picture({ linkage, units }, theme): Picture {
    const { noun, labels } = units;
    const heading = noun[0].toUpperCase() + noun.slice(1);
    const nameOf = (unit: number): string =>
      noun === 'bit' ? bitName(unit, labels) : shorten(labels?.[unit] ?? '', 80);
    const { pairs, pairCount, groups, measured, isWhole, correlated } = linkage;
    const shown = groups.flat();
    const count = shown.length;
    const places = new Map(shown.map((bit, place) => [bit, place]));
    const groupOf = new Map(groups.flatMap((group, k) => group.map((bit) => [bit, k + 1] as const)));
    const [strongest, weakest] = [pairs[0][2], pairs[pairs.length - 1][2]];
    const colourOf = (strength: number): string =>
      theme.palette.fill(
        correlated ? (1 + strength) / 2 : FAINTEST + (1 - FAINTEST) * Math.min(1, strength / strongest || 0),
      );
    const sample = (strength: number): LegendEntry => swatch(formatNumber(strength, 3), colourOf(strength));
    const names = shown.map((bit) => shortenMiddle(labels?.[bit] || String(bit), LABEL_LENGTH));
    const isCapped = pairCount > pairs.length;
    const absent = correlated
      ? `weaker than ±${LEAST_CORRELATION}`
      : isCapped
        ? 'not among the strongest'
        : isWhole
          ? 'none'
          : 'none found';
    // A variable's number means nothing to the user, so the table has only its name.
    const hasLabelColumns = noun === 'bit' && labels !== undefined;
    const basis = correlated ? CORRELATED[correlated] : measured ? 'measured' : 'inferred';
    return {
      x: namedAxis(`${heading}, by group`, names, theme),
      y: { ...namedAxis(`${heading}, by group`, names, theme), reverse: true },
      steps: { x: count, y: count },
      printHeight: (width) => Math.min(width, heightForNames(count)) + TURNED_NAMES,
      legend: [
        { name: correlated ? 'Correlation' : `Strength, ${basis}` },
        // Strengths that round alike get one sample.
        ...new Map(
          (correlated ? [-1, -0.5, 0.5, 1] : [weakest, (weakest + strongest) / 2, strongest])
            .map(sample)
            .map((each) => [each.name, each]),
        ).values(),
        swatch('Same group', theme.palette.fill(0.5)),
      ],
      paint({ ctx, chartArea: { left, top, width, height } }) {
        const block = (column: number, row: number, size: number): void => {
          const [x, y] = [
            Math.round(left + (column * width) / count),
            Math.round(top + (row * height) / count),
          ];
          const right = Math.round(left + ((column + size) * width) / count);
          const bottom = Math.round(top + ((row + size) * height) / count);
          ctx.fillRect(x, y, Math.max(1, right - x), Math.max(1, bottom - y));
        };
        ctx.fillStyle = theme.palette.fill(0.5);
        for (const group of groups) {
          const first = Number(places.get(group[0]));
          block(first, first, group.length);
        }
        // Where cells share a spot, the strongest is on top.
        for (const [i, j, strength] of pairs.toReversed()) {
          const [a, b] = [Number(places.get(i)), Number(places.get(j))];
          ctx.fillStyle = colourOf(strength);
          block(a, b, 1);
          block(b, a, 1);
        }
      },
      caption: () =>
        (correlated
          ? `How two numbers go together among good solutions of one valley, ${basis}; shown from ±${LEAST_CORRELATION}`
          : measured
            ? `Measured: how much a change of one ${noun} typically alters the effect of the other`
            : `Inferred from good solutions, not measured: how closely two ${noun}s go together, from 0 to 1`) +
        (measured && !isWhole ? '; unfinished, so links may be missing' : '') +
        (isCapped ? `; the strongest ${formatCount(pairs.length)} of ${countOf(pairCount, 'pair')}` : '') +
        (count < units.count ? `; not shown: ${countOf(units.count - count, noun)} with no known link` : ''),
      table: () => ({
        columns: [
          heading,
          `Other ${noun}`,
          ...(hasLabelColumns ? ['Label', 'Other label'] : []),
          'Group',
          correlated ? 'Correlation' : 'Strength',
          'Basis',
        ],
        rows: pairs.map(([i, j, strength]) => [
          ...[i, j].map((unit) => (noun === 'bit' ? unit : (labels?.[unit] ?? unit))),
          ...(hasLabelColumns ? [labels[i], labels[j]] : []),
          groupOf.get(i) ?? null,
          strength,
          basis,
        ]),
      }),
      read({ scales, chartArea: { left, top, width, height } }, { x, y }) {
        const [column, row] = [bitAt(scales.x, x, count), bitAt(scales.y, y, count)];
        const [a, b] = [shown[row], shown[column]];
        const pair = pairs.find(([i, j]) => i === Math.min(a, b) && j === Math.max(a, b));
        const [wide, tall] = [width / count, height / count];
        return {
          title: nameOf(a),
          rows:
            a === b
              ? [['Group', String(groupOf.get(a))]]
              : [
                  ['With', nameOf(b)],
                  [
                    correlated ? 'Correlation' : 'Link',
                    pair ? `${formatNumber(pair[2], 4)}, ${basis}` : absent,
                  ],
                ],
          mark: outlineMark([left + column * wide, top + row * tall, wide, tall], theme),
        };
      },
    };
  },
};
