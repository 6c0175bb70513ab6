// Pictures every view in a real VS Code, in each theme, wide and narrow. It needs PBIL_CODE_SERVER and a build.
// Usage: node scripts/gallery/main.mjs [SCENE...] [--theme dark|light|contrast|contrast-light]... [--out FOLDER]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { startServer } from '../../test/editor/harness/code-server.mjs';
import { writeFiles } from '../../test/editor/harness/files.mjs';
import { Workbench } from '../../test/editor/harness/workbench.mjs';
import { FILES, SCENES } from './scenes.mjs';

/** Each theme's name, and the class that it gives the workbench. */
const THEMES = {
  dark: ['Dark Modern', 'vs-dark'],
  light: ['Light Modern', 'vs'],
  contrast: ['Default High Contrast', 'hc-black'],
  'contrast-light': ['Default High Contrast Light', 'hc-light'],
};
const WIDTHS = { wide: 1400, narrow: 400 };
const HEIGHT = 1000;
const ACTIVITY_BAR = 48;
const DRAWING_MS = 700;

const { values, positionals } = parseArgs({
  options: {
    theme: { type: 'string', multiple: true, default: Object.keys(THEMES) },
    out: { type: 'string', default: 'test-output/gallery' },
  },
  allowPositionals: true,
});
const scenes = positionals.length > 0 ? positionals : Object.keys(SCENES);
checkNames(scenes, SCENES);
checkNames(values.theme, THEMES);

const server = await startServer();
const window = new Workbench();
try {
  await window.open(server, { files: FILES });
  for (const scene of scenes) await picture(scene);
} finally {
  await window.close();
  await server.stop();
}

function checkNames(names, known) {
  const unknown = names.find((name) => !(name in known));
  if (unknown) throw new Error(`${unknown} is none of ${Object.keys(known).join(', ')}.`);
}

async function picture(scene) {
  const { page } = window;
  if (await page.locator('.part.sidebar').isVisible()) await window.command('View: Close Primary Side Bar');
  const view = await SCENES[scene](window);
  for (const theme of values.theme) {
    await useTheme(...THEMES[theme]);
    for (const [size, width] of Object.entries(WIDTHS)) {
      await page.setViewportSize({ width: width + ACTIVITY_BAR, height: HEIGHT });
      await page.mouse.move(0, 0);
      await page.waitForTimeout(DRAWING_MS);
      const path = join(values.out, `${scene}.${size}.${theme}`);
      await (view ? pictureScreens(view, path) : page.screenshot({ path: `${path}.png` }));
    }
  }
  await page.setViewportSize({ width: WIDTHS.wide, height: HEIGHT });
  await window.stopRuns();
  await window.closeEditors();
  console.log(scene);
}

async function useTheme(name, kind) {
  writeFiles(window.folder, { '.vscode/settings.json': JSON.stringify({ 'workbench.colorTheme': name }) });
  await window.page.locator(`.monaco-workbench.${kind}`).waitFor();
}

/** Scrolls through the page, since a taller window would stretch the charts. */
async function pictureScreens(view, path) {
  const root = view.frame.locator('html');
  for (let screen = 0, isLast = false; !isLast; screen++) {
    isLast = await root.evaluate((html, index) => {
      html.scrollTop = index * (html.clientHeight - (html.querySelector('header')?.offsetHeight ?? 0));
      return html.scrollTop + html.clientHeight >= html.scrollHeight - 1;
    }, screen);
    const clip = await window.page.locator('iframe.webview:visible').boundingBox();
    await window.page.screenshot({ path: `${path}.${screen + 1}.png`, clip });
  }
}
