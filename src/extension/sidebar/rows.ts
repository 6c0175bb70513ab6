import { basename, dirname, posix } from 'node:path';
import * as vscode from 'vscode';
import { describeCurrentOptions } from '../../format/steering.js';
import { countOf, formatCount } from '../../format/wording.js';
import { readPlan } from '../../node/sweep/store.js';
import { LOG_SUFFIX, type StopReason } from '../../records/events.js';
import { isResumable } from '../../records/resumable.js';
import type { RunState } from '../../records/state.js';
import { currentOptions } from '../../records/steering.js';
import { isInSavedFolder } from '../runs/log-folders.js';
import type { Run } from '../runs/run.js';
import { factsOf, summaryOf, type SummarisedRun } from '../runs/summary.js';
import type { OpenSweep } from '../sweep/open-sweep.js';
import type { Tally } from '../sweep/tallies.js';

/** Without a state, the log cannot be read. */
type ListedRun = SummarisedRun & Partial<Pick<Run, 'onlyInMemory'>>;

const WARNING = icon('warning', 'list.warningForeground');
const END_ICONS: Partial<Record<StopReason, vscode.ThemeIcon>> = {
  target: icon('pass', 'charts.green'),
  stopped: icon('stop-circle'),
  interrupted: WARNING,
  waiting: icon('watch', 'charts.blue'),
  error: icon('error', 'list.errorForeground'),
};
/** How the name of a log ends, unless the user chose it. */
const DATED = /-\d{8}-\d{6}(-\d+)?$/;
const CLOCK = new Intl.DateTimeFormat('en', { timeStyle: 'short', hourCycle: 'h23' });
const DAY = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric' });

/** A row of the Runs view. Its `contextValue` chooses its menu. */
export function runItem(log: vscode.Uri, run: ListedRun): vscode.TreeItem {
  const { state, job, elsewhere } = run;
  if (!state) return unreadableItem(log, basename(log.fsPath));
  const { file, problem, bits, seed, startedAt } = state.start;
  const { status, spent, outcome } = factsOf(run);
  const fileName = `${problem === undefined ? '' : `${problem} in `}${posix.basename(file)}`;
  const logName = basename(log.fsPath, LOG_SUFFIX);
  const isWaiting = state.end?.stopReason === 'waiting';
  const isNamed = !DATED.test(logName);
  return {
    ...openingRow(log),
    label: isNamed ? logName : fileName,
    // A narrow view cuts off the end.
    description: [
      ...(run.onlyInMemory ? ['Not saved'] : []),
      ...(isWaiting ? [status] : []),
      ...outcome,
      ...startTime(startedAt),
      ...(isInSavedFolder(log) ? ['saved copy'] : []),
      ...(currentOptions(state).cumulation ? ['cumulation'] : []),
      ...(state.steering ? ['steered'] : []),
      ...(isWaiting ? [] : [status]),
      ...spent,
      ...(isNamed ? [fileName] : []),
    ].join(' · '),
    tooltip: [
      `${fileName}: ${summaryOf(run)}`,
      [countOf(bits, 'bit'), ...describeCurrentOptions(state), `seed ${seed}`].join(', '),
      vscode.workspace.asRelativePath(log),
    ].join('\n'),
    iconPath:
      job || elsewhere
        ? icon(job?.pace.paused || run.atBreakpoint ? 'debug-pause' : 'pulse', 'charts.blue')
        : (END_ICONS[state.end?.stopReason ?? 'interrupted'] ?? icon('circle-large-outline')),
    contextValue: menuOf(run, state),
  };
}

function menuOf({ job, elsewhere, onlyInMemory }: ListedRun, state: RunState): string {
  if (job) return 'live';
  if (elsewhere) return 'elsewhere';
  if (state.start.outside) return 'outside';
  if (onlyInMemory) return 'unsaved';
  return isResumable(state) ? 'resumable' : 'saved';
}

export const OPEN_SELECTED = 'pbil.runs.openSelected';

/** Each redraw of a row retires a command that has arguments, which would lose a click on a live run. */
export function openingRow(log: vscode.Uri): vscode.TreeItem {
  return { id: log.toString(), command: { title: 'Open', command: OPEN_SELECTED } };
}

export function unreadableItem(log: vscode.Uri, label: string): vscode.TreeItem {
  return {
    ...openingRow(log),
    label,
    description: 'Unreadable',
    iconPath: WARNING,
    contextValue: 'unreadable',
  };
}

/** The time if it is today, else the day; nothing if it is no date. */
export function startTime(at: string | number): string[] {
  const started = new Date(at);
  const isToday = started.toDateString() === new Date().toDateString();
  return Number.isNaN(started.getTime()) ? [] : [(isToday ? CLOCK : DAY).format(started)];
}

export function icon(name: string, colour?: string): vscode.ThemeIcon {
  return new vscode.ThemeIcon(name, colour ? new vscode.ThemeColor(colour) : undefined);
}

/** A sweep's row in the Runs view. One that is saved says how far it has come once `tally` is known. */
export async function sweepItem(
  uri: vscode.Uri,
  { open, made, tally }: { open?: OpenSweep; made?: number; tally?: Tally },
): Promise<vscode.TreeItem> {
  try {
    const plan = open?.results?.plan ?? (await readPlan(uri.fsPath));
    const planned = plan.cells.length * plan.trials;
    const size = `${countOf(plan.cells.length, 'cell')} of ${countOf(plan.trials, 'trial')}`;
    const unfinished = tally &&
      tally.done < planned && [
        tally.elsewhere ? 'Running elsewhere' : 'Incomplete',
        `${formatCount(tally.done)} of ${countOf(planned, 'trial')}`,
      ];
    const [status, progress] = unfinished || [];
    return {
      ...openingRow(uri),
      label: posix.basename(plan.file),
      description: [status ?? [], startTime(made ?? NaN), 'sweep', open?.job?.activity ?? progress ?? size]
        .flat()
        .join(' · '),
      tooltip: [
        `A sweep with ${size}`,
        ...(unfinished ? [unfinished.join(': ')] : []),
        vscode.workspace.asRelativePath(dirname(uri.fsPath)),
      ].join('\n'),
      iconPath:
        open?.job || tally?.elsewhere ? icon('pulse', 'charts.blue') : unfinished ? WARNING : icon('table'),
      contextValue: open?.job ? 'liveSweep' : 'sweep',
    };
  } catch {
    return unreadableItem(uri, basename(dirname(uri.fsPath)));
  }
}
