import { setTimeout as sleep } from 'node:timers/promises';

const REDRAW_MS = 1000;

/** A page of the webview. Its parts are named by their `data-test` attribute. */
export class View {
  /** `frame` is Playwright's page, or its locator of a frame. */
  constructor(frame) {
    this.frame = frame;
  }

  part(name) {
    return this.frame.locator(`[data-test=${name}]`);
  }

  text(name) {
    return this.part(name).innerText();
  }

  /** Waits until a part shows `text`. */
  async shows(name, text) {
    await this.part(name).filter({ hasText: text }).first().waitFor();
  }

  async drawn() {
    await this.frame.locator('body[data-drawn]').waitFor({ state: 'attached' });
    return this;
  }

  async chooseSpeed(label) {
    await this.part('speed').click();
    await this.part('speed').getByText(label, { exact: true }).last().click();
  }

  /** Resolves to what `read` finds after `act` and a redraw, while the extension's answers are held back. */
  async beforeTheAnswer(act, read) {
    const root = this.frame.locator('html');
    const release = await root.evaluateHandle(() => {
      const { postMessage } = globalThis;
      const held = [];
      // VS Code's outer frame delivers each message through this method of the page.
      globalThis.postMessage = (...parts) => held.push(parts);
      return () => {
        globalThis.postMessage = postMessage;
        for (const parts of held) postMessage(...parts);
      };
    });
    await act();
    // A page takes this for a change of theme.
    await root.evaluate((html) => html.style.setProperty('--redraw', String(performance.now())));
    await sleep(REDRAW_MS);
    return read().finally(() => release.evaluate((letThrough) => letThrough()));
  }

  async evaluations() {
    return Number(/[\d,]+/.exec(await this.text('evaluations'))[0].replaceAll(',', ''));
  }

  /** The text of the table behind a chart. */
  async table(chart) {
    await this.part(`${chart}-table`).click();
    const text = await this.text(`${chart}-data`);
    await this.part(`${chart}-table`).click();
    return text;
  }

  /** A chart's pixels, as a data URL. */
  picture(name) {
    return this.part(name).evaluate((canvas) => canvas.toDataURL());
  }
}
