import type * as vscode from 'vscode';
import { activityOf } from '../runs/jobs.js';
import type { Run } from '../runs/run.js';
import type { Services } from '../services.js';
import { choiceOf, choose } from './choose.js';

const NONE = 'No run is going.';

/** Chooses among jobs, not runs, so that a file which loops while it loads can be stopped too. */
export async function stop({ jobs, runs }: Services, log?: vscode.Uri): Promise<void> {
  const choices = jobs.all.map((job) => {
    const run = runs.all.find((each) => each.job === job);
    return {
      ...(run ? choiceOf(run) : { label: job.name, description: activityOf(job), log: job.plan }),
      value: job,
    };
  });
  const job = await choose(choices, log, { question: 'Stop which run?', none: NONE });
  job?.stop();
  await job?.done;
}

export async function togglePause(services: Services, log?: vscode.Uri): Promise<void> {
  const run = await chooseLive(services, log, 'Pause or continue which run?');
  run?.setPace({ paused: !run.job?.pace.paused });
}

export async function step(services: Services, log?: vscode.Uri): Promise<void> {
  (await chooseLive(services, log, 'Step which run?'))?.step();
}

function chooseLive(
  { runs }: Services,
  log: vscode.Uri | undefined,
  question: string,
): Promise<Run | undefined> {
  return choose(runs.all.filter((run) => run.job).map(choiceOf), log, { question, none: NONE });
}
