import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { ENDLESS, oneMax } from '../harness/fitness-files.mjs';
import { cleanUp, edit, execute, openFile, services, tabs, until } from './helpers';

describe('rerun on save', () => {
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
});
