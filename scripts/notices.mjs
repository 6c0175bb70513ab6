// Writes dist/NOTICES.txt: the licence of every package that has code in a bundle.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

export function writeNotices(metafiles) {
  const inputs = metafiles.flatMap(({ inputs: files }) => Object.keys(files));
  const folders = new Set(
    inputs.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []),
  );
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license, author } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[sc]e/i.test(entry));
    const text = file
      ? readFileSync(`${folder}/${file}`, 'utf8').trim()
      : `Copyright (c) ${author?.name ?? author}, under that licence; its package holds no text of it.`;
    return `${name} ${version} (${license ?? 'see below'})\n\n${text}\n`;
  });
  writeFileSync(
    'dist/NOTICES.txt',
    ['PBIL Lab contains code from these packages.\n', ...notices].join(`\n${'-'.repeat(72)}\n\n`),
  );
}
