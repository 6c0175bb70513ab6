import { expect, test } from 'vitest';
import { askLog, readLog, tellLog } from '../../../dist/node.cjs';
import { workspace } from '../../support/workspace.js';
import { screenshot, setTheme, showEmptyPage } from './helpers';
import { THEMES } from './themes';

const GLAZE = `
  import { choice, integer, real } from 'pbil-lab';
  export const variables = { heat: integer(900, 1300), iron: real(0, 8), base: choice(['ash', 'tin', 'salt']) };
  export const options = { seed: 1 };
  export const draw = ({ heat, iron }) =>
    \`<svg viewBox="0 0 10 10"><circle cx="5" cy="5" r="4" fill="hsl(\${heat - 900} 60% \${80 - 7 * iron}%)"/></svg>\`;`;

/** The page of a log that waits for `count` scores. */
async function showWaiting(source: string, count: number) {
  const file = workspace({ 'f.ts': source }).path('f.ts');
  const log = `${file}.pbil.jsonl`;
  const context = { live: false, pace: { speedLimit: null }, logName: 'f.pbil.jsonl', canRun: true };
  const show = async () => post({ type: 'snapshot', state: await readLog(log), context });
  const ask = (count) => askLog({ file, log, count, portraits: true });
  const { view, post } = await showEmptyPage('run', undefined, async (message) => {
    const { type, id, score, corrects } = message;
    let reply;
    if (type === 'ask') {
      const { solutions, shortfall } = await ask(message.count);
      reply = { type: 'asked', ids: solutions.map(({ id }) => id), note: shortfall };
    } else if (type === 'tell') {
      const refusal = await tellLog({ log, scores: [[id, score]], correct: corrects }).then(
        () => undefined,
        (error) => error.message,
      );
      reply = { type: 'told', id, refusal };
    } else return;
    await show();
    await post(reply);
  });
  await ask(count);
  await show();
  await view.drawn();
  const { keyboard } = view.frame;
  return {
    view,
    log,
    show,
    field: (id, name = 'score') => view.part(`solution-${id}`).locator(`[data-test=${name}]`),
    enter: (text) => keyboard.type(text).then(() => keyboard.press('Enter')),
    scores: async () => (await readLog(log)).outside.solutions.map(({ score }) => score),
  };
}

test('keys alone score each solution, correct one and ask for more', async () => {
  const { view, field, enter, scores } = await showWaiting(`${GLAZE} export const goal = 'maximize';`, 4);
  await view.shows('status', 'Waits for 4 scores');
  expect(await view.part('scrubber').count()).toBe(0);
  await screenshot(view, 'scoring-first');
  await enter('7,5');
  await enter('1,250');
  await view.shows('complaint', 'Type 1250 or 1.250');
  expect(await field(2).inputValue()).toBe('1,250');
  for (const theme of THEMES) await setTheme(view, theme).then(() => screenshot(view, `scoring-${theme}`));
  await enter('90');
  await view.shows('best-fitness', '90');
  await field(3, 'failed').press('Enter');
  await field(4, 'breaks-rule').press('Enter');
  await enter('2');
  await view.shows('status', 'All scored so far');
  expect(await scores()).toMatchObject([7.5, 90, 'failed', { violation: 2 }]);

  await view.frame.keyboard.press('Enter');
  await view.shows('status', 'Waits for 4 scores');
  await field(5).and(view.frame.locator(':focus')).waitFor();
  await view.part('recorded-section').press('Enter');
  await view.part('correct-2').press('Enter');
  await view.shows('recorded-as', 'Recorded as 90');
  await enter('6');
  await view.shows('best-fitness', '7.5');
  await view.shows('last-recorded', 'Solution 2 is recorded as 6');
  await view.shows('notice', '1 of 4 solutions could not be scored.');
  await expect.poll(() => view.table('fitness'), { timeout: 20_000 }).not.toContain('90');
  await screenshot(view, 'scoring-corrected');
  for (const absent of [
    'resume',
    'run-again',
    'steer',
    'holds',
    'matters',
    'what-if',
    'probe-section',
    'rate',
  ])
    expect(await view.part(absent).count(), absent).toBe(0);
});

test('a score from elsewhere neither drops what is typed nor is replaced unseen', async () => {
  const { view, field, enter, scores, log, show } = await showWaiting(
    `${GLAZE} export const goal = 'minimize';`,
    2,
  );
  await field(1).fill('3');
  await tellLog({ log, scores: [[1, 5]] });
  await field(1).press('Enter');
  await view.shows('complaint', 'Not recorded');
  await view.shows('recorded-as', 'Scored elsewhere meanwhile, as 5');
  expect(await field(1).inputValue()).toBe('3');

  await field(2).fill('4');
  await tellLog({ log, scores: [[2, 6]] });
  await show();
  await field(2, 'recorded-as').waitFor();
  await enter('');
  await view.shows('complaint', 'Press Enter again to replace');
  await screenshot(view, 'scoring-clash');
  expect(await scores()).toEqual([5, 6]);
  await field(1, 'cancel').click();
  await field(2).press('Enter');
  await view.shows('best-fitness', '4');
  expect(await scores()).toEqual([5, 4]);
});

test('each objective has a field, and Enter leads past the end of a long list', async () => {
  const goal = "export const goal = { cost: 'minimize', gloss: 'maximize' };";
  const { view, field, enter, scores, log, show } = await showWaiting(`${GLAZE} ${goal}`, 12);
  await field(10).first().focus();
  for (const text of ['3', '8', '1', '2']) await enter(text);
  await view.shows('status', 'Waits for 10 scores');
  expect((await scores()).slice(9)).toEqual([{ cost: 3, gloss: 8 }, { cost: 1, gloss: 2 }, undefined]);
  await field(12).first().and(view.frame.locator(':focus')).waitFor();
  await screenshot(view, 'scoring-objectives');

  await view.part('scoring-section').click();
  await view.shows('choice', '2 solutions');
  await view.shows('best-id', 'Solution 11');
  const balanced = await view.part('drawing').getAttribute('src');
  await view.part('front').press('ArrowRight');
  await view.shows('best-id', 'Solution 10');
  expect(await view.part('drawing').getAttribute('src')).not.toBe(balanced);
  await screenshot(view, 'scoring-folded');

  await tellLog({ log, scores: [[10, { cost: 4, gloss: 1 }]], correct: true });
  await show();
  await view.shows('best-id', 'Solution 11');
});
