import { existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { launchBrowser, watchPageErrors } from './browser.mjs';
import { scratchFolder, writeFiles } from './files.mjs';
import { View } from './view.mjs';

/** Three editors may be sharing two cores. */
const PATIENCE_MS = 60_000;

const VIEWPORT = { width: 1400, height: 900 };

export const RUN = 'PBIL: Run Current File as Fitness Function';

/** One VS Code window, driven as a user would. `page` is Playwright's, for whatever has no helper. */
export class Workbench {
  /** Opens a new folder that holds `files` (texts by path) and has `settings`; without `files`, no folder. */
  async open(server, { files, settings = {}, viewport = VIEWPORT, scale = 1, reducedMotion } = {}) {
    const folder = files && join(scratchFolder(server.home), 'workspace');
    if (folder) writeFiles(folder, { ...files, '.vscode/settings.json': JSON.stringify(settings) });
    const browser = await launchBrowser();
    const permissions = ['clipboard-read', 'clipboard-write'];
    // Compressing the workbench takes the server a second.
    const extraHTTPHeaders = { 'accept-encoding': 'identity' };
    const page = await browser.newPage({
      viewport,
      deviceScaleFactor: scale,
      permissions,
      reducedMotion,
      extraHTTPHeaders,
    });
    page.setDefaultTimeout(PATIENCE_MS);
    this.pageErrors = watchPageErrors(page);
    await page.goto(`${server.url}/?${new URLSearchParams(folder ? { folder } : { ew: 'true' })}`);
    Object.assign(this, { browser, page, folder });
    await this.#ready();
    return this;
  }

  /** Gives an open window with no editors other files, and the layout of a new one. */
  async startOver({ files, viewport = VIEWPORT }) {
    for (const name of readdirSync(this.folder))
      if (name !== '.vscode') rmSync(join(this.folder, name), { recursive: true });
    writeFiles(this.folder, files);
    await this.page.setViewportSize(viewport);
    if (await this.page.locator('.part.panel').isVisible()) await this.command('View: Hide Panel');
    if (!(await this.page.locator('.explorer-folders-view').isVisible()))
      await this.command('Focus on Files Explorer');
  }

  async #ready() {
    await this.page.locator('.statusbar [id="status.problems"]').waitFor();
  }

  /** Types into the open quick input, waits for a row that holds `row`, and returns it. */
  async find(text, row) {
    // A row without highlights is of the unfiltered list, which is about to be replaced under the mouse.
    const has = this.page.locator('.highlight');
    const match = this.page.locator('.quick-input-list .monaco-list-row', { hasText: row, has }).first();
    await this.page.locator('.quick-input-box input').fill(text);
    await match.waitFor();
    return match;
  }

  /** Picks a row of the open quick input. */
  async pick(row) {
    await this.page.locator('.quick-input-list .monaco-list-row', { hasText: row }).first().click();
  }

  /** Answers the input box or the file dialog with this title. */
  async answer(title, text) {
    const widget = this.page.locator('.quick-input-widget', { hasText: title });
    const input = widget.locator('.quick-input-box input');
    // A file dialog overwrites its field once it has listed the folder.
    do {
      await input.fill(text);
      await this.page.waitForTimeout(500);
    } while ((await input.inputValue()) !== text);
    await input.press('Enter');
  }

  /** Opens the palette on a command and returns its row. */
  findCommand(title, use) {
    return this.#findAfter('F1', `>${title}`, title, use);
  }

  /** A new window takes a while to learn its commands, and an editor that takes the focus closes the quick input. */
  async #findAfter(key, text, row, use = (match) => match) {
    for (let attemptsLeft = 15; ; attemptsLeft--) {
      // After a click on a tab, VS Code focuses its editor from a timer, which key presses can overtake.
      await this.page.evaluate(() => new Promise((fired) => setTimeout(fired)));
      await this.page.keyboard.press(key);
      try {
        return await this.#withTimeout(2000, () => this.find(text, row).then(use));
      } catch (error) {
        if (attemptsLeft === 0) throw error;
        await this.page.keyboard.press('Escape');
      }
    }
  }

  async #withTimeout(milliseconds, action) {
    this.page.setDefaultTimeout(milliseconds);
    return action().finally(() => this.page.setDefaultTimeout(PATIENCE_MS));
  }

  async command(title) {
    await this.findCommand(title, choose);
  }

  /** Opens a file of the folder in the first column, by its path from the folder. */
  async openFile(name) {
    await this.page
      .locator('.editor-group-container')
      .first()
      .locator('.tab.active')
      .or(this.page.locator('.editor-group-container.empty'))
      .first()
      .click();
    await this.findFile(name, choose);
    await this.tab(basename(name)).waitFor();
  }

  /** Opens Go to File on a file of the folder, and returns its row. */
  findFile(name, use) {
    return this.#findAfter('Control+P', join(this.folder, name), basename(name), use);
  }

  async newUntitled(text) {
    await this.command('File: New Untitled Text File');
    await this.page
      .locator('.editor-group-container.active .monaco-editor.focused[data-uri^="untitled"]')
      .waitFor();
    await this.page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
    await this.page.keyboard.press('Control+V');
    await this.page.locator('.tab.active.dirty').waitFor();
  }

  /** Runs the current file, and resolves to its view once the charts are drawn. */
  run() {
    return this.newView(() => this.command(RUN));
  }

  /** Resolves to the view that `action` brings on screen, once its charts are drawn. */
  async newView(action) {
    const known = await this.page.locator('iframe.webview').evaluateAll((all) => all.map(({ name }) => name));
    await action();
    const others = known.map((name) => `:not([name="${name}"])`).join('');
    const name = await this.page.locator(`iframe.webview.ready${others}`).getAttribute('name');
    return this.#viewIn(`iframe.webview.ready[name="${name}"]`).drawn();
  }

  /** The view on screen, for when there is only one. */
  get view() {
    return this.#viewIn('iframe.webview.ready:visible');
  }

  #viewIn(selector) {
    return new View(this.page.frameLocator(selector).frameLocator('#active-frame'));
  }

  /** Moves the divider between the first two columns to `x` pixels from the window's left edge. */
  async dragDividerTo(x) {
    await this.page.locator('.part.editor .monaco-sash.vertical:not(.disabled)').first().hover();
    await this.page.mouse.down();
    await this.page.mouse.move(x, 300, { steps: 5 });
    await this.page.mouse.up();
  }

  /** Chooses from the context menu of `target`. */
  async chooseFromMenu(target, label) {
    await target.click({ button: 'right' });
    // A menu ignores the mouse for a moment after it opens.
    await this.page.getByRole('menuitem', { name: label }).hover();
    await this.page.keyboard.press('Enter');
  }

  tab(text) {
    return this.page.locator('.tabs-container .tab', { hasText: text });
  }

  /** Only as a link: whenever another provider registers, VS Code shows the lenses as inert text for a while. */
  lens(title) {
    return this.page.locator('.codelens-decoration a', { hasText: title });
  }

  notification(text) {
    return this.page.locator('.notification-toast', { hasText: text });
  }

  get statusItem() {
    return this.page.locator('.statusbar-item[id$="pbil.status"]');
  }

  /** The logs in one of the folder's log folders, by their path from it. */
  logs(logFolder = 'pbil-runs') {
    const runs = join(this.folder, logFolder);
    const names = existsSync(runs) ? readdirSync(runs) : [];
    return names.filter((name) => name.endsWith('.pbil.jsonl')).map((name) => `${logFolder}/${name}`);
  }

  async reload() {
    await Promise.all([this.page.waitForEvent('load'), this.command('Developer: Reload Window')]);
    await this.#ready();
  }

  /** Closes the only run view. */
  async closeRun() {
    const tabs = this.page.locator('.tab', { hasText: '.pbil.jsonl' });
    const open = await tabs.count();
    await this.tab('.pbil.jsonl').click({ button: 'middle' });
    // Until the tab has gone, asking for the run would only reveal the view that is closing.
    await tabs.nth(open - 1).waitFor({ state: 'detached' });
  }

  /** Stops what a failed test left running. */
  async stopRuns() {
    const live = this.statusItem.locator('.codicon-pulse');
    while (await live.isVisible()) {
      await this.command('PBIL: Stop');
      await this.page.waitForTimeout(1000);
      if (await this.page.locator('.quick-input-widget').isVisible()) await this.page.keyboard.press('Enter');
    }
  }

  /** Closes every editor without saving, so that the next test starts on an empty window. */
  async closeEditors() {
    await this.page.keyboard.press('Escape');
    if (await this.notification('').first().isVisible())
      await this.command('Notifications: Clear All Notifications');
    const tabs = this.page.locator('.tabs-container .tab');
    // Reverting a buffer closes every tab that shows it.
    for (let left = await tabs.count(); left > 0; left = await tabs.count()) {
      const isDirty = await tabs.last().evaluate((tab) => tab.classList.contains('dirty'));
      await tabs.last().click({ button: isDirty ? 'left' : 'middle' });
      if (isDirty) await this.command('View: Revert and Close Editor');
      await tabs.nth(left - 1).waitFor({ state: 'detached' });
    }
  }

  /** Writes test-output/NAME.png. */
  screenshot(name) {
    return this.page.screenshot({ path: `test-output/${name}.png` });
  }

  close() {
    return this.browser?.close();
  }
}

/** Clicks a row of the quick input. It fails only if nothing was chosen, so trying again runs nothing twice. */
async function choose(row) {
  await row.hover();
  await row.evaluate((element) => {
    if (!element.checkVisibility()) throw new Error('The quick input has closed.');
    element.click();
  });
}
