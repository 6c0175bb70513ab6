import { basename, parse } from 'node:path';
import * as vscode from 'vscode';
import { distinctions } from '../../format/differences.js';
import { readLogEnds } from '../../node/log/ends.js';
import { fitnessFileOf } from '../../node/log/writer.js';
import type { LandscapeState } from '../../protocol/landscape.js';
import { LOG_SUFFIX } from '../../records/events.js';
import type { Services } from '../services.js';

/** The runs of a file at this size, newest first: those in memory, and the logs that are named after it. */
export async function runsOfFile(
  { runs, logFolders }: Services,
  file: string,
  bits: number,
): Promise<LandscapeState['runs']> {
  const onDisk = (await logFolders.list())
    .filter(({ path }) => basename(path).startsWith(`${parse(file).name}-`))
    .map(({ path }) => vscode.Uri.file(path))
    .filter((log) => !runs.get(log));
  const found = [];
  for (const log of [...runs.all.map(({ uri }) => uri), ...onDisk]) {
    const { start, steering } =
      runs.get(log)?.state ?? (await readLogEnds(log.fsPath).catch(() => undefined)) ?? {};
    if (
      start?.bits === bits &&
      vscode.Uri.file(fitnessFileOf(start, log.fsPath)).fsPath === vscode.Uri.file(file).fsPath
    )
      found.push({ log, start, steering });
  }
  found.sort((a, b) => b.start.startedAt.localeCompare(a.start.startedAt));
  const names = distinctions(found);
  return found.map(({ log }, i) => ({
    log: log.toString(),
    label: [names[i], basename(log.fsPath, LOG_SUFFIX)].filter(Boolean).join(' · '),
  }));
}
