import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, sep } from 'node:path';
import * as vscode from 'vscode';
import { isSamePath } from '../../node/system/paths.js';
import { textTabs } from '../editor/documents.js';
import { folderPathFor } from '../folders.js';
import type { Services } from '../services.js';
import { columnForViews } from '../view/tabs.js';

/** Each `name` is a file in media/templates. The first are the jobs of the guide to modelling. */
const JOBS = [
  { name: 'subset', label: 'Pick', description: 'Some items from many, such as sites or features' },
  { name: 'permutation', label: 'Order', description: 'Jobs or stops, one after another' },
  { name: 'partition', label: 'Group', description: 'Items into teams, tables, bins or vans' },
  { name: 'roster', label: 'Schedule', description: 'People and shifts, under rules' },
  { name: 'curve', label: 'Fit', description: 'The numbers of a curve or a formula to your data' },
  { name: 'variables', label: 'Tune', description: 'Named variables: integers, reals, choices and flags' },
] as const;

const OTHERS = [
  { name: 'bits', label: 'Plain bits', description: 'Score a string of yes-or-no decisions' },
  { name: 'trade-off', label: 'Trade-off', description: 'Several objectives, such as cost against time' },
  { name: 'constraints', label: 'Constraints', description: 'Rules that an answer must keep' },
  { name: 'list', label: 'List', description: 'Many values of one kind, such as a room for each talk' },
  { name: 'noisy', label: 'Noisy', description: 'The same string can score differently' },
  { name: 'async', label: 'Async', description: 'Wait for a program or a service, several calls at once' },
] as const;

const RESEARCH = [
  { name: 'sweep', label: 'Sweep', description: 'Compare settings of the search over many trials' },
  {
    name: 'algorithm',
    label: 'Your own algorithm',
    description: 'A genetic algorithm to change and compare',
  },
  { name: 'drift', label: 'Genetic drift', description: 'The walkthrough’s example' },
  {
    name: 'pure-drift',
    label: 'Pure drift',
    description: 'A lesson: no bit matters, and the run meets the theory’s curve',
  },
  { name: 'steer', label: 'Stop drift by hand', description: 'A lesson: switch cumulation on in a live run' },
  { name: 'trap', label: 'Trap', description: 'Bits that mislead unless they are set together' },
] as const;

const TEMPLATES = [...JOBS, ...OTHERS, ...RESEARCH];

const heading = (label: string): vscode.QuickPickItem & { name?: undefined } => ({
  label,
  kind: vscode.QuickPickItemKind.Separator,
});

/** Opens a template in an untitled buffer. It has a path, or Save would offer the folder of the last log that was shown. */
export async function openTemplate(
  services: Services,
  name: (typeof TEMPLATES)[number]['name'],
  column?: vscode.ViewColumn,
): Promise<vscode.TextDocument> {
  const { fsPath } = vscode.Uri.joinPath(services.extensionUri, 'media', 'templates', `${name}.ts`);
  const content = await readFile(fsPath, 'utf8');
  const uri = vscode.Uri.file(await unusedPath(services, name)).with({ scheme: 'untitled' });
  // Filled once it is shown: VS Code gives a hidden buffer with text a second tab in the active column.
  const document = await vscode.workspace.openTextDocument(uri);
  const editor = await vscode.window.showTextDocument(document, column);
  const top = new vscode.Selection(0, 0, 0, 0);
  await editor.edit((edit) => edit.insert(top.start, content));
  editor.selection = top;
  editor.revealRange(top);
  return document;
}

/** Such as subset-2.ts, if a file, a buffer or the log of a discarded one has the name subset-1. */
async function unusedPath({ logFolders }: Services, name: string): Promise<string> {
  const logs = await logFolders.listWithSweeps();
  for (let number = 1; ; number++) {
    const path = join(folderPathFor(), `${name}-${number}.ts`);
    const isOpen = textTabs().some(({ fsPath }) => isSamePath(fsPath, path));
    const isLogged = logs.some((log) => log.path.includes(`${sep}${name}-${number}-`));
    if (!existsSync(path) && !isOpen && !isLogged) return path;
  }
}

/** `pbil.new` asks for a template, unless a script names one. It resolves to the buffer's `Uri`. */
export function registerNewFile(services: Services): vscode.Disposable {
  return vscode.commands.registerCommand('pbil.new', async (given: unknown) => {
    const items = [
      heading('I need to'),
      ...JOBS,
      heading('Other problems'),
      ...OTHERS,
      heading('Research and lessons'),
      ...RESEARCH,
    ];
    const template =
      TEMPLATES.find(({ name }) => name === given) ??
      (await vscode.window.showQuickPick(items, {
        title: 'New Fitness Function',
        placeHolder: 'What do you need to do? Each template runs as it is',
        matchOnDescription: true,
        ignoreFocusOut: true,
      }));
    return template?.name && (await openTemplate(services, template.name, columnForCode())).uri;
  });
}

/** A template that covered the run in focus would open its own run in yet another column, so it joins the other code. */
function columnForCode(): vscode.ViewColumn | undefined {
  if (vscode.window.tabGroups.activeTabGroup.viewColumn !== columnForViews()) return undefined;
  return vscode.window.visibleTextEditors.find(({ viewColumn }) => viewColumn)?.viewColumn;
}
