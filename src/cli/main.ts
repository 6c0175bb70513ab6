#!/usr/bin/env node
import { dropSpareSupervisor, keepSpareSupervisor } from '../node/process/supervisor-process.js';

const RUN_CODE = ['run', 'resume', 'ask', 'sweep', 'analyze'];
const words = process.argv.slice(2);

// A reader such as `head` may close the pipe early, which is no fault.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

// The process for the user's code starts while the rest of this one loads.
if (RUN_CODE.includes(words[0])) keepSpareSupervisor();
void import('./commands.js').then(({ execute }) => execute(words)).finally(dropSpareSupervisor);
