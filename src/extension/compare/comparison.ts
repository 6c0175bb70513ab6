import { posix } from 'node:path';
import * as vscode from 'vscode';
import { COMPARE_VIEW, showView } from '../view/tabs.js';

interface Comparison {
  logs: vscode.Uri[];
  /** The algorithm for which `pbil` stands in. */
  substitutedFor?: string;
}

/** The tab's address holds the whole comparison, so VS Code restores it as it does any editor. */
export function showComparison({ logs, substitutedFor }: Comparison, title: string): Promise<void> {
  const query = JSON.stringify({ logs: logs.map(String), substitutedFor });
  return showView(
    vscode.Uri.from({ scheme: 'pbil-compare', path: posix.join('/', title), query }),
    COMPARE_VIEW,
  );
}

export function comparisonAt({ query }: vscode.Uri): Comparison {
  const { logs, substitutedFor } = JSON.parse(query) as { logs: string[]; substitutedFor?: string };
  return { logs: logs.map((log) => vscode.Uri.parse(log)), substitutedFor };
}
