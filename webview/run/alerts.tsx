import type { ComponentChild, VNode } from 'preact';
import { noticesOf, unreturnedCall } from '../../src/format/notices.js';
import { isResumable } from '../../src/records/resumable.js';
import { FailureBox, LineLink } from '../shell/alerts.js';
import { Button } from '../shell/toolkit.js';
import type { RunProps } from './model.js';

export function Alerts({ run: { state, context }, send }: RunProps): VNode {
  const { failure, unreturned } = state.end ?? {};
  const hung = unreturned?.location;
  const canResume = context.canRun && !context.live && isResumable(state);
  return (
    <>
      {failure && <FailureBox failure={failure} send={send} />}
      {context.logError && (
        <p class="alert error" role="alert" data-test="log-error">
          The log could not be written, so choose Save log to keep this run. {context.logError}
        </p>
      )}
      <div class="stack">
        {noticesOf(state).map((text) => (
          <p class="alert warning" data-test="notice">
            <span>{withCode(text)}</span>
            {text === unreturnedCall(state) && (
              <>
                {hung && <LineLink name="unreturned-location" at={hung} send={send} />}
                {canResume && !unreturned?.member && (
                  <span>
                    <Button
                      name="resume-with-timeout"
                      hint="Go on, and skip the calls that take too long"
                      onClick={() => send({ type: 'resumeWithTimeout' })}
                    >
                      Resume with a timeout…
                    </Button>
                  </span>
                )}
              </>
            )}
          </p>
        ))}
      </div>
    </>
  );
}

/** Sets what is between backticks as code. */
function withCode(text: string): ComponentChild[] {
  return text.split('`').map((piece, i) => (i % 2 ? <code>{piece}</code> : piece));
}
