import * as vscode from 'vscode';
import { isPlan } from '../sweep/folder.js';

export const RUN_VIEW = 'pbil.runLog';
export const COMPARE_VIEW = 'pbil.comparison';
export const SWEEP_VIEW = 'pbil.sweepPlan';

/** A sweep's plan file counts as its log. */
function viewTypeOf(log: vscode.Uri): string {
  return isPlan(log.fsPath) ? SWEEP_VIEW : RUN_VIEW;
}

function logOf(tab: vscode.Tab | undefined, viewType = RUN_VIEW): vscode.Uri | undefined {
  const input = tab?.input;
  return input instanceof vscode.TabInputCustom && input.viewType === viewType ? input.uri : undefined;
}

/** The log of the run view that has the focus. */
export function activeLog(): vscode.Uri | undefined {
  return logOf(vscode.window.tabGroups.activeTabGroup.activeTab);
}

/** The plan of the sweep view that has the focus. */
export function activeSweep(): vscode.Uri | undefined {
  return logOf(vscode.window.tabGroups.activeTabGroup.activeTab, SWEEP_VIEW);
}

/** The logs of the views on screen. */
export function visibleLogs(viewType = RUN_VIEW): vscode.Uri[] {
  return vscode.window.tabGroups.all.flatMap(({ activeTab }) => logOf(activeTab, viewType) ?? []);
}

export function isOpen(log: vscode.Uri): boolean {
  return groupOf(log) !== undefined;
}

export async function closeRunViews(log: vscode.Uri): Promise<void> {
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  await vscode.window.tabGroups.close(
    tabs.filter((tab) => logOf(tab, viewTypeOf(log))?.toString() === log.toString()),
    true,
  );
}

function groupOf(log: vscode.Uri): vscode.TabGroup | undefined {
  return vscode.window.tabGroups.all.find(({ tabs }) =>
    tabs.some((tab) => logOf(tab, viewTypeOf(log))?.toString() === log.toString()),
  );
}

/** Where a new view goes: with the other runs, else beside the code. */
export function columnForViews(): vscode.ViewColumn | undefined {
  const { all, activeTabGroup } = vscode.window.tabGroups;
  const group = all.find(
    ({ activeTab }) =>
      activeTab?.input instanceof vscode.TabInputCustom &&
      [RUN_VIEW, COMPARE_VIEW, SWEEP_VIEW].includes(activeTab.input.viewType),
  );
  return group?.viewColumn ?? (activeTabGroup.activeTab ? vscode.ViewColumn.Beside : undefined);
}

/** Shows a run or a sweep where it is open already, if it is. The focus stays. */
export function showRunView(log: vscode.Uri, column?: vscode.ViewColumn): Promise<void> {
  return showView(log, viewTypeOf(log), groupOf(log)?.viewColumn ?? column);
}

/** As `showRunView`, for a view that the user is about to type into. */
export function enterRunView(log: vscode.Uri): Promise<void> {
  return showView(log, RUN_VIEW, groupOf(log)?.viewColumn, false);
}

export async function showView(
  uri: vscode.Uri,
  viewType: string,
  viewColumn = columnForViews(),
  // Other views open while their file is being edited; a comparison is opened to be looked into.
  preserveFocus = viewType !== COMPARE_VIEW,
): Promise<void> {
  await vscode.commands.executeCommand('vscode.openWith', uri, viewType, {
    viewColumn,
    preserveFocus,
    preview: false,
  } satisfies vscode.TextDocumentShowOptions);
}
