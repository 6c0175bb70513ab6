import type { Command } from 'commander';
import { checkObjective } from '../analysis/check-query.js';
import { NO_THEORY_NOTE } from '../analysis/no-theory.js';
import {
  type LandscapeSummary,
  MAX_EXACT_BITS,
  type Progress,
  type ScoredString,
  type StepReport,
  type VariableEffect,
} from '../analysis/reports.js';
import { effectTable } from '../format/effects.js';
import { describeMeasuredLinkage, interactionFields } from '../format/interactions.js';
import {
  describeFeasibility,
  describeLinearity,
  describeVariableMethod,
  dominancePhrases,
  IGNORED_HOLD_NOTE,
  substitutionNote,
  skippedCallsNote,
  UNDECLARED_NOISE_NOTE,
  violationPhrases,
  withMeanings,
} from '../format/landscape.js';
import { countOf, describeInput, describeOptions, formatCount, formatNumber } from '../format/wording.js';
import { AnalysisSession } from '../node/analysis/session.js';
import { UsageError } from '../space/usage-error.js';
import { addOptionFlags, addProblemFlags, overridesOf, readList } from './flags.js';
import { interruptible } from './interruptible.js';
import { columns, print, printJson, relay, showStatus, tell } from './terminal.js';

const SHOWN_ROWS = 200;
const SHOWN_STRINGS = 8;

export function addAnalyzeCommand(program: Command): void {
  const command = program
    .command('analyze')
    .description(
      `Find a function's optima, each variable's effect, and where PBIL is headed; exact up to ${MAX_EXACT_BITS} bits with --selection-size 1`,
    )
    .argument('<file>', 'the fitness file')
    .option('--at <p1,p2,…>', 'The probabilities to take the expected step at (default: initial)', parsePoint)
    .option('--objective <name>', 'Which to analyse, if the file has several objectives');
  addProblemFlags(addOptionFlags(command))
    .option('--json', 'Print the result as one JSON object')
    .action(async (file: string, flags: { at?: number[]; objective?: string; json?: boolean }) => {
      const session = new AnalysisSession({ file, ...overridesOf(flags) }, ({ text }) => relay(text));
      const onProgress = ({ stage, fraction }: Progress): void =>
        showStatus(`${stage}: ${Math.floor(100 * fraction)}%`);
      const { step, summary, links } = await interruptible(file, async (signal) => {
        const hooks = { onProgress, signal };
        const { objective } = flags;
        checkObjective(objective, await session.ask('objectives', {}, hooks), '--objective');
        // A wrong --at is refused before the summary is paid for.
        const step = flags.at && (await session.ask('step', { objective, at: flags.at }, hooks));
        const summary = await session.ask('summary', { objective }, hooks);
        return {
          summary,
          step: step ?? (summary.variables ? undefined : await session.ask('step', { objective }, hooks)),
          links: await session.ask('interactions', { objective }, hooks),
        };
      }).finally(() => session.close());

      if (summary.substitutedFor) tell(`note: ${substitutionNote(summary.substitutedFor)}`);
      if (summary.options.hold) tell(`note: ${IGNORED_HOLD_NOTE}`);
      if (summary.undeclaredNoise) tell(`note: ${UNDECLARED_NOISE_NOTE}`);
      if (summary.firstFailure !== undefined) tell(`note: ${skippedCallsNote(summary.firstFailure)}`);
      if (!step) tell(`note: ${NO_THEORY_NOTE}`);
      const sentence = describeMeasuredLinkage(links);
      if (flags.json) printJson({ ...step, ...summary, ...interactionFields(links.linkage, sentence) });
      else {
        const tables = step
          ? [bitTable(summary, step), ...selectionTable(step)]
          : [variableTable(summary.variables ?? [], summary.exhaustive)];
        print([overview(summary, sentence, step), ...tables].join('\n\n'));
      }
    });
}

function parsePoint(text: string): number[] {
  const list = readList(text);
  if (list.includes(undefined))
    throw new UsageError(`--at must be numbers with commas between them, not '${text}'.`);
  return list as number[];
}

const valueOf = ({ fitness }: ScoredString): string =>
  fitness === null ? 'infeasible' : formatNumber(fitness);

function overview(summary: LandscapeSummary, links: string, step?: StepReport): string {
  const { exhaustive, optima, constraint, objective, goal } = summary;
  const listed = ({ count, best }: { count: number; best: ScoredString[] }): string => {
    const shown = best
      .slice(0, SHOWN_STRINGS / 2)
      .map((string) => `${describeInput(string) ?? string.bits} (${valueOf(string)})`);
    return `${formatCount(count)}: ${shown.join('; ')}${count > shown.length ? '; …' : ''}`;
  };
  return columns([
    ...(objective === undefined ? [] : [['Objective', `${objective}, to ${goal}`]]),
    ...(step ? methodOfBits(summary, step) : [['Method', describeVariableMethod(summary)]]),
    ['Fitness', describeLinearity(summary)],
    ['Links', links],
    ...(constraint
      ? [
          [
            'Constraint',
            describeFeasibility(constraint, exhaustive, formatNumber, step ? 'string' : 'solution'),
          ],
        ]
      : []),
    ...(optima && optima.global.count > 0
      ? [
          ['Global optima', listed(optima.global)],
          ['Local optima', listed(optima.local)],
        ]
      : []),
  ]);
}

function methodOfBits(
  { options, exhaustive, contexts, dominance, constraint }: LandscapeSummary,
  { exact }: StepReport,
): string[][] {
  const flipped = dominance.filter((kind) => kind !== 'unflipped').length;
  return [
    ['Rule', describeOptions(options).join(', ')],
    ['Step', exact ? 'exact' : `estimated by sampling with seed ${options.seed}, with 95% intervals`],
    [
      'Structure',
      exhaustive
        ? 'exact, from every string'
        : contexts === 0
          ? 'estimated by sampling'
          : `estimated from flips of ${countOf(flipped, 'bit')} in ${countOf(contexts, constraint ? 'feasible string' : 'random string')}; other strings may differ`,
    ],
  ];
}

function variableTable(variables: VariableEffect[], exact: boolean): string {
  const table = effectTable(variables.slice(0, SHOWN_ROWS), exact);
  return columns([table.columns, ...table.rows]) + restOf(variables.length, 'more variable');
}

function restOf(count: number, noun: string): string {
  return count > SHOWN_ROWS ? `\n… and ${countOf(count - SHOWN_ROWS, noun)}; --json gives all.` : '';
}

function bitTable(
  { labels, meanings, dominance, exhaustive, constraint }: LandscapeSummary,
  { at, expectedBest, errors, exact }: StepReport,
): string {
  const rows = at.slice(0, SHOWN_ROWS).map((p, bit) => {
    const step = expectedBest[bit] - p;
    return [
      labels ? `${bit} ${labels[bit]}` : String(bit),
      formatNumber(p, 6),
      expectedBest[bit].toFixed(6),
      `${step < 0 ? '' : '+'}${step.toFixed(6)}${exact ? '' : ` ± ${errors[bit].toFixed(6)}`}`,
      withMeanings(dominancePhrases(exhaustive)[dominance[bit]], meanings?.[bit]),
      ...(constraint
        ? [withMeanings(violationPhrases(exhaustive)[constraint.dominance[bit]], meanings?.[bit])]
        : []),
    ];
  });
  return (
    columns([
      [
        'Bit',
        'p',
        'F(p)',
        'F(p) − p',
        ...(constraint ? ['Fitness, where feasible', 'Violation'] : ['Its values']),
      ],
      ...rows,
    ]) + restOf(at.length, 'more bit')
  );
}

function selectionTable({ selected }: StepReport): string[] {
  const rows = selected
    ?.slice(0, SHOWN_STRINGS)
    .map((x) => [x.bits, valueOf(x), formatNumber(x.drawn, 6), formatNumber(x.chance, 6)]);
  return rows ? [columns([['String', 'Fitness', 'Drawn', 'Selected'], ...rows])] : [];
}
