import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { ENDLESS, oneMax } from '../harness/fitness-files.mjs';
import { cleanUp, edit, execute, openFile, runToEnd, services, tabs, until } from './helpers';

describe('running again', () => {
  afterEach(async () => {
    await execute('pbil.stopRerunOnSave');
    await cleanUp();
  });

  it('a save replaces the previous run, even one stuck while loading', async () => {
    const { jobs, runs } = await services();
    const document = await openFile('saved-often.ts', oneMax());
    const save = async (bits: number, extra = '') => {
      await edit(document, oneMax({ bits, options: ENDLESS, extra }));
      await document.save();
    };
    const shownBits = () =>
      tabs()
        .flatMap(({ input }) =>
          input instanceof vscode.TabInputCustom ? runs.get(input.uri)?.state?.start.bits : [],
        )
        .join();

    await execute('pbil.startRerunOnSave');
    await save(11);
    await until(() => shownBits() === '11');
    await save(12, 'for (;;);');
    await save(13);
    await until(() => shownBits() === '13' && jobs.all.length === 1);

    await execute('pbil.stopRerunOnSave');
    const [job] = jobs.all;
    await save(14);
    assert.deepEqual(jobs.all, [job]);
  });

  it('runs both sides of a comparison anew when the log is not of the papers’ rule', async () => {
    await openFile('other-rule.ts', oneMax());
    const { uri } = await runToEnd();
    const start = JSON.parse(readFileSync(uri.fsPath, 'utf8').split('\n')[0]);
    const options = { algorithm: 'cga', seed: 7, maxEvaluations: 500 };
    const log = uri.with({ path: uri.path.replace('other-rule', 'no-rule') });
    writeFileSync(log.fsPath, `${JSON.stringify({ ...start, options, seed: 7 })}\n`);

    const logs = await execute<vscode.Uri[]>('pbil.compareCumulation', log);
    const { runs } = await services();
    const sides = await Promise.all(logs.map((side) => runs.use(side, (_, state) => state.start.options)));
    assert.deepEqual(
      sides.map(({ algorithm, seed, cumulation }) => [algorithm, seed, cumulation]),
      [
        ['pbil', 7, false],
        ['pbil', 7, true],
      ],
    );
  });
});
