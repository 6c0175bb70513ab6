// The built page in plain Chromium, fed by a real run through the extension's own code that needs no editor.
import { expect, onTestFinished } from 'vitest';
import { AnalysisSession, startRun } from '../../../dist/node.cjs';
import { askProbe } from '../../../src/extension/view/ask-probe.js';
import { Feed } from '../../../src/extension/view/feed.js';
import { pageHtml } from '../../../src/extension/view/page-html.js';
import { type HostMessage, type Pace, toWire, type ViewMessage } from '../../../src/protocol/run.js';
import { applyEvent, initialState, type RunState } from '../../../src/records/state.js';
import { workspace } from '../../support/workspace.js';
import { launchBrowser } from '../harness/browser.mjs';
import { LAPTOP_VIEW } from '../harness/expectations';
import { View } from '../harness/view.mjs';
import { type ThemeName, themeScript } from './themes';

type PageKind = Parameters<typeof pageHtml>[0];

/** Playwright answers every request itself, so nothing listens here. */
const ORIGIN = 'http://127.0.0.1';

/** The files of a lane share it, and it ends with the lane. */
let browser;

/** Runs a fitness file, and resolves to its page once the charts are drawn. */
export async function showRun(
  source: string,
  viewport = LAPTOP_VIEW,
  pace: Partial<Pace> = {},
): Promise<View> {
  const file = workspace({ 'f.ts': source }).path('f.ts');
  const page = await openPage(viewport);
  const post = (message: HostMessage) => deliver(page, message);

  const run: { state?: RunState } = {};
  const context = {
    live: true,
    elsewhere: false,
    pace: { paused: false, speedLimit: null, ...pace },
    logName: 'f.pbil.jsonl',
    unsaved: false,
    canRun: true,
  };
  const feed = new Feed(run, () => context, post);
  const job = startRun({ file, pace, log: { path: `${file}.pbil.jsonl` } }, (message) => {
    if (message.type === 'refused') void post({ type: 'unreadable', message: message.failure.message });
    else if (message.type === 'start') {
      run.state = initialState(message);
      feed.reset();
    } else if (run.state && !['log', 'output', 'waiting'].includes(message.type)) {
      applyEvent(run.state, message);
      feed.push(message);
    }
  });
  void job.done.then(() => {
    context.live = false;
    feed.contextChanged();
  });
  const session = new AnalysisSession({ file });
  onTestFinished(async () => {
    job.stop();
    await Promise.all([job.done, session.close()]);
  });

  await page.exposeFunction('toHost', async (message: ViewMessage) => {
    if (message.type === 'ready') feed.ready();
    else if (message.type === 'drawn') feed.drawn();
    else if (message.type === 'steer') await feed.answerSteering(job.steer(message.changes));
    else if (message.type === 'step') job.step();
    else if (message.type === 'pace') {
      job.setPace((context.pace = message.pace));
      feed.contextChanged();
    } else if (message.type === 'openWhatIf') session.prepare();
    else if (message.type === 'closeWhatIf' || message.type === 'chosen') return;
    else if (message.type === 'whatIf') {
      const { bits } = message;
      const reply = await session.ask('score', { bits }).then(
        (score) => ({ bits, score }),
        (error) => ({ bits, failure: error.message }),
      );
      await post({ type: 'whatIf', reply });
    } else if (message.type === 'portrait') {
      const { bits } = message;
      const reply = await session.ask('portrait', { bits }).then(
        (portrait) => ({ bits, portrait }),
        (error) => ({ bits, failure: error.message }),
      );
      await post({ type: 'portrait', reply });
    } else if (message.type === 'probe') {
      const result = { ...(await askProbe(session, run.state!, message)), fromSavedSource: false };
      await post({ type: 'probe', status: { phase: 'done', result } });
    } else throw new Error(`Only an editor answers ${message.type}, so test it in a window.`);
  });
  await page.goto(ORIGIN);
  return new View(page).drawn();
}

export async function showEndedRun(source: string): Promise<View> {
  const view = await showRun(source);
  await view.shows('status', /^(?!Running)/);
  return view;
}

/** A page that holds nothing yet, and gets only what the test posts. `obey` hears what it sends. */
export async function showEmptyPage(
  kind: PageKind = 'run',
  viewport = LAPTOP_VIEW,
  obey?: (message: any) => unknown,
) {
  const page = await openPage(viewport, kind);
  const sent: any[] = [];
  await page.exposeFunction('toHost', async (message) => {
    sent.push(message);
    await obey?.(message);
  });
  await page.goto(ORIGIN);
  return {
    view: new View(page),
    sent,
    post: (message: object) => deliver(page, message),
  };
}

export function setTheme(view: View, theme: ThemeName) {
  return view.frame.evaluate(themeScript(theme));
}

/** Writes test-output/NAME.png. */
export function screenshot(view: View, name: string) {
  return view.frame.screenshot({ path: `test-output/${name}.png` });
}

/** A tab that will load a page. As in a window, an error fails the test, and a failure leaves a picture. */
async function openPage(viewport, kind: PageKind = 'run') {
  const page = await (await (browser ??= launchBrowser())).newPage({ viewport });
  page.setDefaultTimeout(60_000);
  const errors: string[] = [];
  page.on('pageerror', ({ stack }) => errors.push(stack));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail') await screenshot(new View(page), task.name.replace(/\W+/g, '-'));
    await page.close();
    expect(errors, 'errors in the page').toEqual([]);
  });

  await page.route('**', (route) => {
    const path = new URL(route.request().url()).pathname;
    if (path !== '/') return route.fulfill({ path: `dist${path}` });
    return route.fulfill({ contentType: 'text/html', body: pageHtml(kind, (name) => `/${name}`, ORIGIN) });
  });
  await page.addInitScript(themeScript('dark'));
  await page.addInitScript(connect);
  return page;
}

/** Runs in the page before its script, and gives it a line to the host. */
function connect() {
  globalThis.acquireVsCodeApi = () => ({ postMessage: globalThis.toHost, getState() {}, setState() {} });
}

/** As in VS Code, a message travels as JSON beside its bytes. */
async function deliver(page, message: object) {
  if (page.isClosed()) return;
  const { json, bytes } = toWire(message);
  await page
    .evaluate(
      ([text, bytes]) => postMessage({ json: JSON.parse(text), bytes }),
      [JSON.stringify(json), bytes],
    )
    .catch((error) => page.isClosed() || Promise.reject(error));
}
