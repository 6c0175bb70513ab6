import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** The first has no browser window to keep up, and takes the least CPU time. */
const PROGRAMS = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

/** Undefined if there is none. */
export function chromiumPath() {
  const folders = process.env.PATH.split(delimiter);
  const candidates = PROGRAMS.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.PBIL_CHROMIUM ?? candidates.find(existsSync);
}

/** A headless browser that reaches only this machine. */
export function launchBrowser() {
  const executablePath = chromiumPath();
  if (!executablePath)
    throw new Error('Install chromium-headless-shell, or set PBIL_CHROMIUM to the path of a Chromium.');
  return chromium.launch({
    executablePath,
    args: [
      '--disable-gpu',
      '--disable-background-networking',
      '--disable-component-update',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
}

/** Collects what the extension's pages throw or log as an error, in any frame of `page`. */
export function watchPageErrors(page) {
  const errors = [];
  // VS Code loads a page into fake.html, which is where the browser reports a blocked resource.
  const isOurs = (place = '') => /\/dist\/webview\.|\/fake\.html/.test(place);
  page.on('pageerror', ({ stack }) => isOurs(stack) && errors.push(stack));
  page.on('console', (message) => {
    if (message.type() === 'error' && isOurs(message.location().url)) errors.push(message.text());
  });
  return errors;
}
