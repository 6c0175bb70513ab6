import * as vscode from 'vscode';
import { toCsv } from '../../node/export/csv.js';
import { writeWholeFile } from '../../node/export/destination.js';
import { maskSecrets } from '../../node/system/secrets.js';
import type { ChartFormat, ChartMessage, ChartRequest } from '../../protocol/charts.js';
import { fromWire } from '../../protocol/run.js';
import { saveExport } from './save-export.js';

/** A page that is still loading does not answer. */
const ANSWER_MS = 3000;

const open = new Set<PageCharts>();

/** The charts of the page that has the focus, or else of the only page on screen. */
export function activeCharts(): PageCharts | undefined {
  const visible = [...open].filter(({ panel }) => panel.visible);
  return visible.find(({ panel }) => panel.active) ?? (visible.length === 1 ? visible[0] : undefined);
}

export function chartsOf(panel: vscode.WebviewPanel): PageCharts | undefined {
  return [...open].find((charts) => charts.panel === panel);
}

/** The host's side of a page's charts: it saves what they export, until the panel closes. */
export class PageCharts {
  private onTitles?: (titles: string[]) => void;

  constructor(readonly panel: vscode.WebviewPanel) {
    open.add(this);
    const listener = panel.webview.onDidReceiveMessage(({ chartMessage }: { chartMessage?: unknown }) => {
      if (!chartMessage) return;
      const message = fromWire<ChartMessage>(chartMessage);
      if (message.type === 'list') this.onTitles?.(message.titles);
      else void save(message);
    });
    panel.onDidDispose(() => {
      open.delete(this);
      listener.dispose();
    });
  }

  titles(): Promise<string[]> {
    this.post({ type: 'list' });
    return new Promise((resolve) => {
      this.onTitles = resolve;
      setTimeout(resolve, ANSWER_MS, []);
    });
  }

  /** `index` is a place in `titles`. */
  export(index: number, format: ChartFormat): void {
    this.post({ type: 'export', index, format });
  }

  private post(chartRequest: ChartRequest): void {
    void this.panel.webview.postMessage({ chartRequest });
  }
}

function save(message: Exclude<ChartMessage, { type: 'list' }>): Promise<void> {
  const words = message.title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['chart'];
  return saveExport(`${words.join('-')}.${message.type}`, (path) => {
    if (message.type === 'png') return writeWholeFile(path, Buffer.from(message.base64, 'base64'));
    if (message.type === 'svg') return writeWholeFile(path, maskSecrets(message.text));
    const { columns, rows } = maskSecrets(message.table);
    return writeWholeFile(path, toCsv([columns, ...rows]));
  });
}
