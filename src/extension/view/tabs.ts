import * as vscode from 'vscode';

export const RUN_VIEW = 'pbil.runLog';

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

function groupOf(log: vscode.Uri): vscode.TabGroup | undefined {
  return vscode.window.tabGroups.all.find(({ tabs }) =>
    tabs.some((tab) => logOf(tab)?.toString() === log.toString()),
  );
}

/** Shows a run where it is open already, else with the other runs, else beside the code. The focus stays. */
export async function showRunView(log: vscode.Uri): Promise<void> {
  const { all, activeTabGroup } = vscode.window.tabGroups;
  const group = groupOf(log) ?? all.find(({ activeTab }) => logOf(activeTab));
  const viewColumn = group?.viewColumn ?? (activeTabGroup.activeTab ? vscode.ViewColumn.Beside : undefined);
  await vscode.commands.executeCommand('vscode.openWith', log, RUN_VIEW, {
    viewColumn,
    preserveFocus: true,
    preview: false,
  } satisfies vscode.TextDocumentShowOptions);
}
