import * as vscode from 'vscode';

export const RUN_VIEW = 'pbil.runLog';
export const COMPARE_VIEW = 'pbil.comparison';

function logOf(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  const input = tab?.input;
  return input instanceof vscode.TabInputCustom && input.viewType === RUN_VIEW ? input.uri : undefined;
}

/** The log of the run view that has the focus. */
export function activeLog(): vscode.Uri | undefined {
  return logOf(vscode.window.tabGroups.activeTabGroup.activeTab);
}

/** The logs of the run views on screen. */
export function visibleLogs(): vscode.Uri[] {
  return vscode.window.tabGroups.all.flatMap(({ activeTab }) => logOf(activeTab) ?? []);
}

export function isOpen(log: vscode.Uri): boolean {
  return groupOf(log) !== undefined;
}

export async function closeRunViews(log: vscode.Uri): Promise<void> {
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  await vscode.window.tabGroups.close(
    tabs.filter((tab) => logOf(tab)?.toString() === log.toString()),
    true,
  );
}

function groupOf(log: vscode.Uri): vscode.TabGroup | undefined {
  return vscode.window.tabGroups.all.find(({ tabs }) =>
    tabs.some((tab) => logOf(tab)?.toString() === log.toString()),
  );
}

/** Where a new view goes: with the other runs, else beside the code. */
function columnForViews(): vscode.ViewColumn | undefined {
  const { all, activeTabGroup } = vscode.window.tabGroups;
  const group = all.find(
    ({ activeTab }) =>
      activeTab?.input instanceof vscode.TabInputCustom &&
      [RUN_VIEW, COMPARE_VIEW].includes(activeTab.input.viewType),
  );
  return group?.viewColumn ?? (activeTabGroup.activeTab ? vscode.ViewColumn.Beside : undefined);
}

/** Shows a run where it is open already, if it is. The focus stays. */
export function showRunView(log: vscode.Uri): Promise<void> {
  return showView(log, RUN_VIEW, groupOf(log)?.viewColumn);
}

export async function showView(
  uri: vscode.Uri,
  viewType: string,
  viewColumn = columnForViews(),
): Promise<void> {
  await vscode.commands.executeCommand('vscode.openWith', uri, viewType, {
    viewColumn,
    preserveFocus: true,
    preview: false,
  } satisfies vscode.TextDocumentShowOptions);
}
