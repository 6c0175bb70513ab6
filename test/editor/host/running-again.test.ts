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

  for (const command of ['pbil.run', 'pbil.sweep']) {
    it(`${command} stops the earlier load of its file that is stuck, and no other`, async () => {
      const { jobs } = await services();
      const extra = 'export const sweep = { trials: 1, grid: { cumulation: [false] } };';
      const stuck = oneMax({ extra: `${extra} for (;;);` });
      const other = await openFile(`${command}-other.ts`, stuck);
      const document = await openFile(`${command}-stuck.ts`, stuck);
      void execute(command, other.uri);
      const earlier = execute(command, document.uri);
      await until(() => tabs().filter(({ label }) => label.startsWith('Loading')).length === 2);
      await edit(document, oneMax({ extra }));
      assert.ok(await execute(command, document.uri));
      assert.equal(await earlier, undefined);
      await until(() => jobs.all.map(({ name }) => name).join() === `${command}-other.ts`);
    });
  }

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
