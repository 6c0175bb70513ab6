import type { VNode } from 'preact';
import { countOf } from '../../src/format/wording.js';
import type { LandscapeIntent, LandscapeState } from '../../src/protocol/landscape.js';
import { Toolbar, type Status } from '../shell/toolbar.js';
import { Button } from '../shell/toolkit.js';

const STATUSES: Record<LandscapeState['status']['phase'], Status> = {
  restored: { text: 'Not started', tone: 'ended' },
  working: { text: 'Working', tone: 'running' },
  done: { text: 'Done', tone: 'success' },
  stopped: { text: 'Stopped', tone: 'paused' },
  failed: { text: 'Failed', tone: 'error' },
};

const WAITING: Status = { text: 'Choose an objective', tone: 'paused' };

export function awaitsObjective({ objectives, choices }: LandscapeState): boolean {
  return Boolean(objectives?.length) && !objectives?.some(({ name }) => name === choices.objective);
}

export function Header({
  state,
  send,
}: {
  state: LandscapeState;
  send(intent: LandscapeIntent): void;
}): VNode {
  const { name, fromLog, status, summary } = state;
  const subject = summary?.objective === undefined ? name : `${summary.objective} in ${name}`;
  const work = status.phase === 'working' ? status : undefined;
  const counted = work?.evaluations ? ` · ${countOf(work.evaluations, 'evaluation')}` : '';
  const action = (type: 'stop' | 'continue' | 'again', label: string, hint: string): VNode => (
    <Button key={type} name={type} hint={hint} onClick={() => send({ type })}>
      {label}
    </Button>
  );
  return (
    <Toolbar
      title={`Landscape of ${subject}${fromLog ? ', as saved in the log' : ''}`}
      status={awaitsObjective(state) ? WAITING : STATUSES[status.phase]}
      stage={work && work.stage + counted}
      progress={work?.fraction}
      controls={[
        work && action('stop', 'Stop', 'Stop analyzing, and keep what is known'),
        status.phase === 'stopped' && action('continue', 'Continue', 'Answer the open questions'),
        action('again', 'Analyze again', 'Read the file afresh'),
      ]}
    />
  );
}
