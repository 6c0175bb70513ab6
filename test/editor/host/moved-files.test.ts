import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as vscode from 'vscode';
import { writeFiles } from '../harness/files.mjs';
import { ENDLESS, oneMax } from '../harness/fitness-files.mjs';
import {
  cleanUp,
  closeViews,
  edit,
  execute,
  first,
  openFile,
  runToEnd,
  services,
  start,
  tabs,
  until,
} from './helpers';

/** As the Explorer does it. */
async function rename(from: vscode.Uri, to: string) {
  const change = new vscode.WorkspaceEdit();
  change.renameFile(from, vscode.Uri.file(to));
  assert.ok(await vscode.workspace.applyEdit(change));
}

/** The run that a command starts or resumes. */
async function runBy(command: string, log: vscode.Uri) {
  const started = await execute<vscode.Uri | undefined>(command, log);
  assert.ok(started, `${command} started nothing`);
  return (await services()).runs.get(started)!;
}

const views = () =>
  tabs().flatMap(({ input }) => (input instanceof vscode.TabInputCustom ? basename(input.uri.fsPath) : []));

describe('after a move or a rename', () => {
  afterEach(cleanUp);

  it('a log that was moved deeper resumes, runs again and is compared with its renamed file', async () => {
    const file = join(first, 'before.ts');
    writeFiles(first, { 'before.ts': oneMax({ bits: 31, options: ENDLESS }) });
    const run = await runBy('pbil.run', vscode.Uri.file(file));
    await execute('pbil.stop');
    await closeViews();
    // Under another date, it is a log that this window knows nothing of.
    const uri = vscode.Uri.joinPath(run.uri, '..', 'other.pbil.jsonl');
    const text = readFileSync(run.uri.fsPath, 'utf8');
    const { startedAt } = run.state!.start;
    writeFileSync(uri.fsPath, text.replace(startedAt, new Date(Date.parse(startedAt) + 1).toISOString()));
    const log = vscode.Uri.file(join(first, 'kept', 'deep', 'one.pbil.jsonl'));
    await rename(uri, log.fsPath);
    await rename(vscode.Uri.file(file), join(first, 'after.ts'));
    writeFiles(first, { 'before.ts': oneMax({ bits: 5 }) });

    assert.equal((await runBy('pbil.resume', log)).document?.fileName, join(first, 'after.ts'));
    await execute('pbil.stop', log);
    const again = await runBy('pbil.rerun', log);
    await execute('pbil.stop', again.uri);
    assert.equal(again.file, join(first, 'after.ts'));
    const [, other] = await execute<vscode.Uri[]>('pbil.compareCumulation', log);
    assert.equal((await services()).runs.get(other)?.file, join(first, 'after.ts'));
  });

  it('a file that was renamed and rewritten is continued, and Run Again repeats that start', async () => {
    const document = await openFile('draft.ts', oneMax({ bits: 32 }));
    const { uri, state } = await runToEnd();
    await rename(document.uri, join(first, 'final.ts'));
    const text =
      "export const bits = 32, goal = 'min', fitness = (x) => x[0], options = { maxEvaluations: 50 };";
    await edit(await vscode.workspace.openTextDocument(join(first, 'final.ts')), text);

    const continued = await runBy('pbil.continue', uri);
    assert.equal(continued.state!.start.source, text);
    assert.equal(continued.state!.start.start![0], state!.best!.bits);
    const again = await runBy('pbil.rerun', continued.uri);
    assert.deepEqual(again.state!.start.start, continued.state!.start.start);
  });

  it('a sweep that was moved to another folder finds its file', async () => {
    const extra = 'export const sweep = { trials: 1, grid: { cumulation: [false] } };';
    await openFile('swept.ts', oneMax({ bits: 33, extra }));
    const plan = await execute<vscode.Uri>('pbil.sweep');
    const { jobs } = await services();
    await until(() => jobs.all.length === 0);
    const moved = vscode.Uri.file(join(first, 'a', 'b', 'c', basename(plan.fsPath)));
    await closeViews();
    await rename(vscode.Uri.joinPath(plan, '..'), dirname(moved.fsPath));
    const { sweep, dispose } = (await services()).sweeps.hold(moved);
    await until(() => sweep.results);
    const again = await execute<vscode.Uri>('pbil.sweep', moved);
    assert.equal(dirname(dirname(again.fsPath)), join(first, 'pbil-runs'));
    assert.match(basename(dirname(again.fsPath)), /^swept/);
    dispose();
  });

  it('a live log stays live and stays a log, whoever renames it', async () => {
    await openFile('live.ts', oneMax({ options: ENDLESS }));
    const run = await start();
    const folder = dirname(run.uri.fsPath);
    await rename(run.uri, join(folder, 'good.jsonl'));
    await until(() => views().join() === 'good.pbil.jsonl');
    assert.equal(run.uri.fsPath, join(folder, 'good.pbil.jsonl'));

    const log = vscode.Uri.file(join(first, 'shelf', 'better.pbil.jsonl'));
    mkdirSync(dirname(log.fsPath));
    renameSync(run.uri.fsPath, log.fsPath);
    await execute('pbil.showRun', log);
    await until(() => run.uri.fsPath === log.fsPath);
    await execute('pbil.stop', log);
    assert.deepEqual([run.state!.end!.stopReason, run.logError], ['stopped', undefined]);
    assert.deepEqual([readdirSync(folder), existsSync(`${log.fsPath}.state`)], [['.gitignore'], false]);
  });

  it('a template is named after itself, and its edited buffer is found from the log alone', async () => {
    const buffer = await vscode.workspace.openTextDocument(await execute<vscode.Uri>('pbil.new', 'bits'));
    const { uri } = await runBy('pbil.run', buffer.uri);
    assert.match(basename(uri.fsPath), /^bits-\d+-\d{8}-/);
    await execute('pbil.stop', uri);
    await closeViews();
    const { runs } = await services();
    await until(() => !runs.get(uri));
    await edit(buffer, `${buffer.getText()}// edited`);
    assert.equal((await runBy('pbil.rerun', uri)).document, buffer);

    await vscode.window.showTextDocument(buffer);
    await execute('workbench.action.revertAndCloseActiveEditor');
    const next = await execute<vscode.Uri>('pbil.new', 'bits');
    assert.equal(next.fsPath, join(first, 'bits-2.ts'));
  });
});
