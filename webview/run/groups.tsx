import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { countOf } from '../../src/format/wording.js';
import type { Linkage } from '../../src/records/events.js';
import { unitsOf } from '../../src/space/units.js';
import type { RunScene } from '../charts/toolkit/scene.js';
import { shorten } from '../plot/labels.js';
import { rowsOfGroup } from '../plot/linked-rows.js';
import { LinkButton } from '../shell/buttons.js';
import { Pager } from '../shell/table.js';
import type { Inspection } from './inspection.js';

const PAGE = 10;
const SHOWN_CHARACTERS = 400;

/** The groups with their members. A click selects one, and sets each group's rows side by side. */
export function Groups(props: { linkage: Linkage; scene: RunScene; inspection: Inspection }): VNode {
  const { linkage, scene, inspection } = props;
  const { groups } = linkage;
  const units = unitsOf(scene.start);
  const [turnedTo, turnTo] = useState(0);
  const page = Math.min(turnedTo, Math.ceil(groups.length / PAGE) - 1);
  return (
    <section class="groups" data-test="groups">
      <h2>Groups</h2>
      <ul>
        {groups.slice(page * PAGE, (page + 1) * PAGE).map((group, i) => {
          const rows = rowsOfGroup(group, units, scene.rows);
          const isSelected = rows.join() === scene.selected.join();
          const members = group.map((unit) => units.labels?.[unit] || unit).join(', ');
          return (
            <li>
              <LinkButton
                name="group"
                hint="Select its members, and order the heat map by group"
                pressed={isSelected}
                onClick={() => inspection.change({ selected: isSelected ? [] : rows, order: 'groups' })}
              >
                Group {page * PAGE + i + 1}
              </LinkButton>{' '}
              <span class="muted">{countOf(group.length, units.noun)}:</span>{' '}
              {shorten(members, SHOWN_CHARACTERS)}
            </li>
          );
        })}
      </ul>
      {groups.length > PAGE && (
        <Pager noun="groups" whenEmpty="" page={page} size={PAGE} count={groups.length} turnTo={turnTo} />
      )}
    </section>
  );
}
