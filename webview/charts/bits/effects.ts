import { extent, least } from 'd3-array';
import type { BitRole, Estimate } from '../../../src/analysis/reports.js';
import { ROLE_PHRASES, VERDICT_PHRASES } from '../../../src/format/landscape.js';
import { countOf, formatNumber } from '../../../src/format/wording.js';
import type { Finding } from '../../plot/findings.js';
import { bitName, formatProbability } from '../../plot/labels.js';
import { clamp, type Range } from '../../plot/range.js';
import { tabledBits } from '../../plot/tables.js';
import { numberAxis, valueAt } from '../toolkit/axes.js';
import { uprightMark } from '../toolkit/marks.js';
import type { FigureKind, LineChart, LineDataset, Picture, Position } from '../toolkit/picture.js';
import { arrangedAxis, markSelection, selectBits } from '../toolkit/scene-axes.js';
import type { RunScene } from '../toolkit/scene.js';
import { line } from '../toolkit/series.js';

interface ProbeScene extends RunScene {
  findings: Finding[];
  errorRate: number;
  /** What the probed frame's levels are. */
  quantity: string;
}

const DIGITS = 4;
/** Smaller marks keep this many bits apart. */
const CROWD = 100;
const LARGEST = 1e300;

export const effects: FigureKind<ProbeScene> = {
  name: 'effects',
  title: 'Effect of each bit',
  picture(scene, theme): Picture {
    const { arrangement, findings, start, actions } = scene;
    const byBit = new Map(findings.map((finding) => [finding.bit, finding]));
    const shown = arrangement
      .slotsOf([...byBit.keys()])
      .map((slot) => ({ ...(byBit.get(arrangement.bitAt(slot)) as Finding), x: arrangement.first + slot }));
    const range = rangeOf(shown);
    const size = shown.length > CROWD ? 1.75 : 3;
    const marks = (
      label: string,
      members: typeof shown,
      colour: string,
      pointStyle: LineDataset['pointStyle'],
    ): LineDataset => ({
      ...line(
        label,
        members.flatMap(({ x, effect }) => (isDrawn(effect) ? { x, y: effect.value } : [])),
        colour,
        1.25,
      ),
      showLine: false,
      pointStyle,
      pointRadius: size,
    });
    const roleColours: Record<BitRole, string> = {
      one: theme.palette.ink(1),
      zero: theme.palette.ink(0),
      neutral: theme.palette.ink(0.5),
      masked: theme.series.second,
      context: theme.series.second,
      undecided: theme.mutedText,
    };
    const shapes = {
      one: 'circle',
      zero: 'circle',
      neutral: 'circle',
      masked: 'cross',
      context: 'rectRot',
      undecided: 'crossRot',
    } as const;
    const outlines = [
      ['wrongSide', 'triangle', theme.text],
      ['drifted', 'rect', theme.series.main],
    ] as const;
    const datasets = [
      ...(Object.keys(shapes) as BitRole[]).map((role) =>
        marks(
          ROLE_PHRASES[role],
          shown.filter((each) => each.role === role),
          roleColours[role],
          shapes[role],
        ),
      ),
      ...outlines.map(([verdict, shape, colour]) => ({
        ...marks(
          VERDICT_PHRASES[verdict],
          shown.filter((each) => each.verdict === verdict),
          colour,
          shape,
        ),
        backgroundColor: 'transparent',
        pointRadius: size + 4,
      })),
    ];
    const closest = ({ scales }: LineChart, pointer: Position): (typeof shown)[number] | undefined =>
      least(shown, ({ x }) => Math.abs(x - valueAt(scales.x, pointer.x)));
    const confidence = `${formatNumber(100 * (1 - scene.errorRate), DIGITS)}%`;
    return {
      x: arrangedAxis(scene, theme),
      y: numberAxis('Fitness with 1 − with 0', range, theme),
      datasets: datasets.filter(({ data }) => data.length > 0),
      steps: { x: arrangement.count },
      zoom: actions && { x: actions.zoomBits },
      select: actions && selectBits(scene, 'x'),
      click(chart, pointer) {
        const finding = closest(chart, pointer);
        if (finding) actions?.toggleBits([finding.bit]);
      },
      paintAround: (chart) => markSelection(chart, scene, 'x', theme),
      paint({ ctx, scales }) {
        for (const { x, effect, role } of shown) {
          if (!isDrawn(effect)) continue;
          const [top, bottom] = [effect.high, effect.low].map((end) =>
            scales.y.getPixelForValue(clamp(end, range)),
          );
          ctx.fillStyle = roleColours[role];
          ctx.fillRect(scales.x.getPixelForValue(x) - 0.5, top, 1, bottom - top);
        }
      },
      caption() {
        const unknown = shown.filter(({ effect }) => !isDrawn(effect)).length;
        const missing =
          unknown > 0 ? `; no mark for ${countOf(unknown, 'bit')} with too few feasible, finite pairs` : '';
        return `The mean change from setting a bit to 1, with its ${confidence} interval${missing}`;
      },
      read(chart, pointer) {
        const finding = closest(chart, pointer);
        if (!finding) return undefined;
        const { bit, role, effect, verdict, probability, forOne, forZero, pairs, x } = finding;
        const format = (value: number): string => formatNumber(value, DIGITS);
        return {
          title: bitName(bit, start.labels),
          rows: [
            ['Role', ROLE_PHRASES[role]],
            ['Effect', effect ? format(effect.value) : '–'],
            [`${confidence} interval`, effect ? `${format(effect.low)} to ${format(effect.high)}` : '–'],
            ['Wins for 1, for 0', `${forOne}, ${forZero} of ${pairs}`],
            [
              scene.quantity,
              `${formatProbability(probability)}${verdict ? `, ${VERDICT_PHRASES[verdict]}` : ''}`,
            ],
          ],
          mark: uprightMark(chart, chart.scales.x.getPixelForValue(x), theme),
        };
      },
      table: () => ({
        columns: [
          'Bit',
          ...(start.labels ? ['Label'] : []),
          'Role',
          'Verdict',
          scene.quantity,
          'Effect',
          `${confidence} low`,
          `${confidence} high`,
          'Wins for 1',
          'Wins for 0',
          'Pairs',
        ],
        rows: tabledBits(scene)
          .flatMap((bit) => byBit.get(bit) ?? [])
          .map(({ bit, role, verdict, probability, effect, forOne, forZero, pairs }) => [
            bit,
            ...(start.labels ? [start.labels[bit]] : []),
            ROLE_PHRASES[role],
            verdict ? VERDICT_PHRASES[verdict] : null,
            probability,
            effect?.value ?? null,
            effect?.low ?? null,
            effect?.high ?? null,
            forOne,
            forZero,
            pairs,
          ]),
      }),
    };
  },
};

function isDrawn(effect: Estimate | null): effect is Estimate {
  return effect !== null && Math.abs(effect.value) < LARGEST;
}

/** Holds zero and every finite interval. */
function rangeOf(findings: Finding[]): Range {
  const ends = findings
    .flatMap(({ effect }) => (effect ? [effect.low, effect.value, effect.high] : []))
    .filter((end) => Math.abs(end) < LARGEST);
  const [min = 0, max = 0] = extent([0, ...ends]);
  const padding = (max - min) / 10 || 1;
  return { min: min - padding, max: max + padding };
}
