import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { summaryOf } from '../../../src/extension/runs/summary';
import { edit, execute, first, openFile, openUntitled, second, services, until } from './helpers';

const SOURCE = `import { count } from './count';
export const bits = 8;
export const goal = 'maximize';
export function fitness(x: Uint8Array): number {
  const ones: number = count(x);
  return ones;
}`;
const SIBLING = `export function count(x: Uint8Array): number {
  return x.reduce((sum, bit) => sum + bit, 0);
}`;

describe('debugging a file', () => {
  const stops: { session: vscode.DebugSession; threadId: number }[] = [];
  // Not `activeDebugSession`, which can keep naming a session that ended while the window was focusing it.
  const sessions = new Set<string>();
  let tracker: vscode.Disposable;
  before(() => {
    tracker = vscode.Disposable.from(
      vscode.debug.registerDebugAdapterTrackerFactory('*', {
        createDebugAdapterTracker: (session) => ({
          onDidSendMessage({ event, body }) {
            if (event === 'stopped') stops.push({ session, threadId: body.threadId });
          },
        }),
      }),
      vscode.debug.onDidStartDebugSession(({ id }) => sessions.add(id)),
      vscode.debug.onDidTerminateDebugSession(({ id }) => sessions.delete(id)),
    );
  });
  afterEach(() => vscode.debug.removeBreakpoints(vscode.debug.breakpoints));
  after(() => tracker.dispose());

  function breakAt({ uri }: vscode.TextDocument, line: number) {
    const place = new vscode.Location(uri, new vscode.Position(line - 1, 0));
    vscode.debug.addBreakpoints([new vscode.SourceBreakpoint(place)]);
  }

  async function stopAt(document: vscode.TextDocument, line: number) {
    const { session, threadId } = await until(() => stops.shift());
    const [frame] = (await session.customRequest('stackTrace', { threadId })).stackFrames;
    assert.equal(frame.line, line);
    assert.ok(frame.source.path.endsWith(document.uri.path), frame.source.path);
    // A user acts only once the window shows the stop.
    await until(() => {
      const shown = vscode.debug.activeStackItem;
      return shown?.session.id === session.id && shown instanceof vscode.DebugStackFrame;
    });
    return {
      session,
      resume: () => session.customRequest('continue', { threadId }),
      async locals(): Promise<Record<string, string>> {
        const [{ variablesReference }] = (await session.customRequest('scopes', { frameId: frame.id }))
          .scopes;
        const { variables } = await session.customRequest('variables', { variablesReference });
        return Object.fromEntries(variables.map(({ name, value }) => [name, value]));
      },
      evaluate: async (expression: string) =>
        (await session.customRequest('evaluate', { expression, frameId: frame.id })).result,
    };
  }

  it('stops in CommonJS behind a link', async () => {
    const linked = join(first, 'linked-common');
    symlinkSync(second, linked, 'junction');
    const text = `const path = require('node:path');
module.exports = { bits: 1, goal: 'max', options: { maxEvaluations: 1 }, fitness() {
  return 1;
} };`;
    const document = await openFile('common.cjs', text, linked);
    breakAt(document, 3);
    void execute('pbil.debug');
    const stop = await stopAt(document, 3);
    assert.equal(await stop.evaluate('this.bits'), '1');
    await stop.resume();
    await until(() => sessions.size === 0);
  });

  it('stops in top-level code, fitness and a sibling, unsaved and behind a link, and obeys Stop there', async () => {
    const linked = join(first, 'linked');
    symlinkSync(second, linked, 'junction');
    const sibling = await openFile('count.ts', SIBLING, linked);
    const document = await openFile('debugged.ts', '', linked);
    await edit(document, `${SOURCE}\nexport const options = { workers: 2 };`);
    breakAt(document, 2);
    breakAt(document, 5);
    breakAt(sibling, 2);
    const shown = execute<vscode.Uri>('pbil.debug');
    await (await stopAt(document, 2)).resume();
    const inFitness = await stopAt(document, 5);
    assert.match((await inFitness.locals()).x, /\(8\) \[[01], /);
    assert.equal(await inFitness.evaluate('x.length'), '8');
    const run = (await services()).runs.get(await shown)!;
    await inFitness.resume();
    await stopAt(sibling, 2);

    await execute('pbil.stop', run.uri);
    await until(() => !run.job && sessions.size === 0);
    assert.equal(run.state!.end!.stopReason, 'stopped');
    assert.ok(document.isDirty);
  });

  it('stops in the tell of an algorithm of the user’s', async () => {
    const text = `export const algorithms = { mine: () => ({ ask: () => [[1], [0]], tell(costs: number[]) {
  return costs;
} }) };
export const bits = 1, goal = 'max', fitness = (x) => 5 + x[0], options = { algorithm: 'mine' };`;
    const document = await openFile('own.ts', text);
    breakAt(document, 2);
    const shown = execute<vscode.Uri>('pbil.debug');
    const stop = await stopAt(document, 2);
    assert.equal(await stop.evaluate('costs[1] - costs[0]'), '1');
    await execute('pbil.stop', await shown);
    await until(() => sessions.size === 0);
  });

  it('counts no time at a breakpoint as a timeout, and restarts the file that a template was saved as', async () => {
    const buffer = await vscode.workspace.openTextDocument(await execute<vscode.Uri>('pbil.new', 'bits'));
    const text = `export const bits = 80, goal = 'max', options = { evaluationTimeout: 0.2 };
export function fitness(x: Uint8Array) {
  return x[0];
}`;
    await edit(buffer, text);
    breakAt(buffer, 3);
    const shown = execute<vscode.Uri>('pbil.debug', buffer.uri);
    const stop = await stopAt(buffer, 3);
    await sleep(400);
    await stop.resume();
    await stopAt(buffer, 3);
    const { runs } = await services();
    const before = runs.get(await shown)!;
    assert.equal(before.state!.end, undefined);

    await vscode.window.showTextDocument(buffer);
    await execute('workbench.action.files.save');
    await until(() => buffer.isClosed);
    const file = await vscode.workspace.openTextDocument(buffer.uri.fsPath);
    breakAt(file, 3);
    await execute('workbench.action.debug.restart');
    await stopAt(file, 3);
    const after = await until(() => runs.all.find((run) => run.job && run !== before));
    assert.equal(after.document, file);
    await execute('pbil.stop', after.uri);
    await until(() => sessions.size === 0);
  });

  it('stops at a breakpoint in an untitled buffer, starts anew on Restart, and ends on Disconnect', async () => {
    const document = await openUntitled(
      `export const bits = 80, goal = 'maximize', options = { maxEvaluations: Infinity };
export function fitness(x: Uint8Array) {
  return x[0];
}`,
    );
    breakAt(document, 3);
    const { runs } = await services();
    const stoppedRun = async () => {
      await stopAt(document, 3);
      return until(() => runs.all.find((run) => run.job && run.atBreakpoint));
    };
    void execute('pbil.debug');
    const before = await stoppedRun();
    assert.match(summaryOf(before), /^At a breakpoint/);
    assert.deepEqual(
      vscode.debug.breakpoints.map((each) => (each as vscode.SourceBreakpoint).location.uri.toString()),
      [document.uri.toString()],
    );

    await execute('workbench.action.debug.restart');
    const after = await stoppedRun();
    assert.notEqual(after, before);
    await until(() => sessions.size === 2);

    await execute('workbench.action.debug.disconnect');
    await until(() => !after.job && sessions.size === 0);
    for (const { state, atBreakpoint } of [before, after]) {
      assert.equal(state!.end!.stopReason, 'stopped');
      assert.ok(state!.end!.evaluations < 1000, `The code ran on for ${state!.end!.evaluations} calls.`);
      assert.ok(!atBreakpoint);
    }
  });
});
