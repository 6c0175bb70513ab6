import { sum } from 'd3-array';
import type { ComponentChildren, VNode } from 'preact';
import { countOf, formatCount } from '../../src/format/wording.js';
import { shorten } from '../plot/labels.js';
import { LinkButton } from '../shell/buttons.js';
import type { SweepProps } from './model.js';

/** What went wrong: the job itself, trials, files that do not belong, accepted changes, and undeclared noise. */
export function Alerts(props: SweepProps): VNode {
  const { report, status, send } = props;
  return (
    <div class="stack alerts">
      {status.error && (
        <p class="alert error" role="alert" data-test="sweep-error">
          {status.error}
        </p>
      )}
      {report.failures.length > 0 && <Failures {...props} />}
      {report.mismatches.length > 0 && (
        <ListAlert tone="warning" name="mismatches" heading="Some results do not match this sweep">
          {report.mismatches.map((text) => (
            <li>{text}</li>
          ))}
        </ListAlert>
      )}
      {report.storedTrials && (
        <p class="alert info" data-test="stored-trials">
          <span>
            This shows {countOf(report.trialsPerCell, 'trial')} a cell, and the folder holds up to{' '}
            {formatCount(report.storedTrials)}.{' '}
            {status.canRun && !status.live && !status.elsewhere && (
              <LinkButton
                name="show-stored"
                hint="Use the stored trials, and run any that a cell lacks"
                onClick={() => send({ type: 'showStored' })}
              >
                Use all {formatCount(report.storedTrials)}
              </LinkButton>
            )}
          </span>
        </p>
      )}
      {report.acceptedChanges && (
        <p class="alert warning" data-test="accepted-changes">
          {report.acceptedChanges} “Run afresh” runs all trials as the file is now.
        </p>
      )}
      {report.noise && (
        <p class="alert warning" data-test="noise">
          {report.noise} Export “noisy = true” to declare it.
        </p>
      )}
    </div>
  );
}

function Failures({ report: { totals, failures }, send }: SweepProps): VNode {
  const failed = totals.failures;
  const unlisted = failed - sum(failures, (group) => group.count);
  const rest =
    unlisted > 0 ? `; ${formatCount(unlisted)} with other messages are listed under their cells` : '';
  return (
    <ListAlert tone="error" name="failures" heading={`${countOf(failed, 'trial')} failed${rest}`}>
      {failures.map(({ cell, trial, cellName, message, place, input, count }) => (
        <li>
          <div>{`${formatCount(count)} × ${message}`}</div>
          {input && (
            <div class="muted">{`${count > 1 ? 'The first with' : 'With'} ${shorten(input, 200)}`}</div>
          )}
          {place && (
            <LinkButton
              name="failure-location"
              hint="Open this line"
              onClick={() => send({ type: 'revealFailure', cell, trial })}
            >
              {place}
            </LinkButton>
          )}
          <LinkButton
            name="open-failed"
            hint="Repeat it as a run"
            onClick={() => send({ type: 'openTrial', cell, trial })}
          >
            Open trial {trial} of “{cellName}”
          </LinkButton>
        </li>
      ))}
    </ListAlert>
  );
}

function ListAlert(props: {
  tone: string;
  name: string;
  heading: string;
  children: ComponentChildren;
}): VNode {
  return (
    <div class={`alert ${props.tone}`} data-test={props.name}>
      <h2>{props.heading}</h2>
      <ul class="scrolling" tabIndex={0}>
        {props.children}
      </ul>
    </div>
  );
}
