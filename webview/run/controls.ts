import type { Pace } from '../../src/runner/messages.js';
import { hasWorkLeft } from '../../src/runlog/resumable.js';
import { formatCount } from '../../src/runlog/wording.js';
import { element, setText } from '../shell/dom.js';
import { button, picker, type Choice } from '../shell/toolkit.js';
import { isUnderWay, type Part, type Send } from './model.js';

const SPEED_LIMITS = [10, 100, 1_000, 10_000, 100_000];
const FULL_SPEED = 'full';

export function createControls(send: Send): Part {
  let pace: Pace = { paused: false, speedLimit: null };
  const changePace = (change: Partial<Pace>): void => {
    pace = { ...pace, ...change };
    send({ type: 'pace', pace });
  };
  const pause = button(
    { label: 'Pause', name: 'pause', hint: 'Pause or continue the run', appearance: 'primary' },
    () => changePace({ paused: !pace.paused }),
  );
  const step = button({ label: 'Step', name: 'step', hint: 'Run one generation' }, () =>
    send({ type: 'step' }),
  );
  const stop = button({ label: 'Stop', name: 'stop', hint: 'End the run and keep its result' }, () =>
    send({ type: 'stop' }),
  );
  const runAgain = button(
    {
      label: 'Run again',
      name: 'run-again',
      hint: 'Run the file again, at the chosen speed',
      appearance: 'primary',
    },
    () => send({ type: 'runAgain' }),
  );
  const resume = button({ label: 'Resume', name: 'resume', hint: 'Go on from where the run ended' }, () =>
    send({ type: 'resume' }),
  );
  const speed = picker(
    { label: 'Speed limit', name: 'speed', hint: 'Speed limit, in evaluations a second' },
    (value) => changePace({ speedLimit: value === FULL_SPEED ? null : Number(value) }),
  );
  const saveLog = button(
    { label: 'Save log', name: 'save-log', hint: 'Save the run log to the workspace' },
    () => send({ type: 'saveLog' }),
  );
  return {
    element: element(
      'div',
      { class: 'controls', role: 'group', 'aria-label': 'Run controls' },
      pause,
      step,
      stop,
      runAgain,
      resume,
      speed.element,
      saveLog,
    ),
    show(run) {
      const { context } = run;
      const underWay = isUnderWay(run);
      pace = context.pace;
      for (const control of [pause, step, stop]) control.hidden = !underWay;
      setText(pause, pace.paused ? 'Continue' : 'Pause');
      runAgain.hidden = underWay || !context.canRun;
      resume.hidden = runAgain.hidden || context.logError !== undefined || !hasWorkLeft(run.state);
      speed.element.hidden = !underWay && !context.canRun;
      speed.show(speedChoices(pace.speedLimit), String(pace.speedLimit ?? FULL_SPEED));
      saveLog.hidden = !context.unsaved;
    },
  };
}

/** A limit from the user's settings need not be one of ours. */
function speedChoices(current: number | null): Choice[] {
  const limits = [...new Set([...SPEED_LIMITS, current ?? SPEED_LIMITS[0]])].sort((a, b) => b - a);
  return [
    { value: FULL_SPEED, label: 'Full speed' },
    ...limits.map((limit) => ({ value: String(limit), label: `${formatCount(limit)} evals/s` })),
  ];
}
