import type { VNode } from 'preact';
import type { Objective } from '../../src/space/objectives.js';
import { FramedButton } from '../shell/buttons.js';
import type { Scene } from './model.js';

interface Props extends Pick<Scene, 'choose'> {
  objectives: Objective[];
  chosen: string | null;
}

/** Shown only where the file has several. */
export function ObjectiveChoice({ objectives, chosen, choose }: Props): VNode | null {
  if (objectives.length === 0) return null;
  return (
    <div class="controls" role="group" aria-label="Objective">
      <span>An analysis takes one objective at a time:</span>
      {objectives.map(({ name, goal }, k) => (
        <FramedButton
          name={`objective-${k}`}
          hint={`Analyze this one alone, to ${goal}`}
          pressed={name === chosen}
          onClick={() => choose({ objective: name })}
        >
          {name}
        </FramedButton>
      ))}
    </div>
  );
}
