import type { ComponentChildren, VNode } from 'preact';
import { formatCount } from '../../src/format/wording.js';
import type { Pace } from '../../src/protocol/run.js';
import { isResumable } from '../../src/records/resumable.js';
import { Toolbar } from '../shell/toolbar.js';
import { Button, Picker, type Choice } from '../shell/toolkit.js';
import {
  callsFitness,
  isSteerable,
  isUnderWay,
  statusOf,
  timeLeftOf,
  titleOf,
  type RunProps,
} from './model.js';

const SPEED_LIMITS = [10, 100, 1_000, 10_000, 100_000];
const FULL_SPEED = 'full';

export function Header(props: RunProps & { steerButton: VNode; children: ComponentChildren }): VNode {
  const { run, send, steerButton, children } = props;
  const { context, state } = run;
  const { pace } = context;
  const [underWay, steerable] = [isUnderWay(run), isSteerable(run)];
  const repeatable = !underWay && callsFitness(run);
  const logFailed = context.logError !== undefined;
  // In place, so that a redraw before the host's answer does not undo the change.
  const changePace = (change: Partial<Pace>): void =>
    send({ type: 'pace', pace: Object.assign(pace, change) });
  const controls = (
    <>
      {steerable && (
        <>
          <Button
            primary
            name="pause"
            hint="Pause or continue the run"
            onClick={() => changePace({ paused: !pace.paused })}
          >
            {pace.paused ? 'Continue' : 'Pause'}
          </Button>
          <Button repeats name="step" hint="Run one generation" onClick={() => send({ type: 'step' })}>
            Step
          </Button>
          <Button name="stop" hint="End the run and keep its result" onClick={() => send({ type: 'stop' })}>
            Stop
          </Button>
        </>
      )}
      {repeatable && (
        <Button
          primary
          name="run-again"
          hint="Run the file again, at the chosen speed"
          onClick={() => send({ type: 'runAgain' })}
        >
          Run again
        </Button>
      )}
      {repeatable && !logFailed && isResumable(state) && (
        <Button name="resume" hint="Go on from where the run ended" onClick={() => send({ type: 'resume' })}>
          Resume
        </Button>
      )}
      {(steerable || repeatable) && (
        <Picker
          label="Speed limit"
          name="speed"
          hint="Speed limit, in evaluations a second"
          choices={speedChoices(pace.speedLimit)}
          value={String(pace.speedLimit ?? FULL_SPEED)}
          onPick={(value) => changePace({ speedLimit: value === FULL_SPEED ? null : Number(value) })}
        />
      )}
      {steerButton}
      {context.unsaved && (!underWay || logFailed) && (
        <Button
          name="save-log"
          hint="Keep a copy of the log in the workspace, where git sees it"
          onClick={() => send({ type: 'saveLog' })}
        >
          Save log
        </Button>
      )}
    </>
  );
  return (
    <Toolbar
      title={titleOf(state.start)}
      hint={`Log: ${context.logName}`}
      status={statusOf(run)}
      stage={timeLeftOf(run)}
      controls={controls}
    >
      {children}
    </Toolbar>
  );
}

/** A limit from the user's settings need not be one of ours. */
function speedChoices(current: number | null): Choice[] {
  const limits = [...new Set([...SPEED_LIMITS, current ?? SPEED_LIMITS[0]])].sort((a, b) => b - a);
  return [
    { value: FULL_SPEED, label: 'Full speed' },
    ...limits.map((limit) => ({ value: String(limit), label: `${formatCount(limit)} evals/s` })),
  ];
}
