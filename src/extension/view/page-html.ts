import { randomBytes } from 'node:crypto';

/** The pages of the webview bundle, with their titles. */
const TITLES = {
  run: 'PBIL run',
  compare: 'PBIL comparison',
  landscape: 'PBIL landscape',
  sweep: 'PBIL sweep',
  loading: 'PBIL loading',
};
export type PageName = keyof typeof TITLES;

/** The hash of the empty style element that the toolkit's controls insert. */
const EMPTY_STYLE = "'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='";

/** It holds no data: the page asks for that once it is ready. `asset` gives the address, within `source`, of a file in dist/. */
export function pageHtml(page: PageName, asset: (name: string) => string, source: string): string {
  const nonce = randomBytes(16).toString('base64');
  const policy = [
    "default-src 'none'",
    `img-src ${source} data: blob:`,
    `script-src 'nonce-${nonce}'`,
    `style-src ${source} ${EMPTY_STYLE}`,
  ].join('; ');
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta http-equiv="Content-Security-Policy" content="${policy}" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>${TITLES[page]}</title>
    <link rel="stylesheet" href="${asset('webview.css')}" />
    <script defer nonce="${nonce}" src="${asset('webview.js')}"></script>
  </head>
  <body data-page="${page}"></body>
</html>`;
}
