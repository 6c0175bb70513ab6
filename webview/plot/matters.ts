// A probe's answer to "which matter, and which only drifted?"
import { range } from 'd3-array';
import { type Importance, importanceOf } from '../../src/analysis/importance.js';
import { isIdle } from '../../src/analysis/probe/roles.js';
import type { BitProbe, ProbeReport } from '../../src/analysis/reports.js';
import { hasMoved, type Stretch } from './drift.js';
import { shorten } from './labels.js';
import type { Rows } from './rows.js';
import { formatSelection } from './selection.js';

const MOST_NAMES = 30;
const NAME_LENGTH = 80;

export type MatterKind = Importance | 'wandered';

export interface MatterGroup {
  kind: MatterKind;
  count: number;
  names: string;
  /** What stands for them in the charts. */
  rows: number[];
}

const KINDS: MatterKind[] = ['matters', 'masked', 'wandered', 'none', 'unknown'];

/** The groups that have members. `stretches` count in `rows`. */
export function groupByMatter(
  report: ProbeReport,
  rows: Rows,
  stretches: Stretch[],
  most = MOST_NAMES,
): MatterGroup[] {
  const groups = new Map(rows.groups.map((group) => [group.name, group]));
  const probed =
    report.variables?.map((variable) => ({
      importance: importanceOf(variable),
      name: variable.name,
      at: groups.get(variable.name),
    })) ??
    report.bits.map((probe) => ({
      importance: importanceOfBit(probe, report.noisy),
      name: rows.labels?.[probe.bit],
      at: probe.bit,
    }));
  const kinds = probed.map(({ importance, at }) =>
    importance === 'none' && at !== undefined && hasMoved(at, stretches) ? 'wandered' : importance,
  );
  return KINDS.flatMap((kind) => {
    const members = probed.filter((_, i) => kinds[i] === kind);
    if (members.length === 0) return [];
    const own = members.flatMap(({ at }) =>
      typeof at === 'object' ? range(at.first, at.first + at.count) : (at ?? []),
    );
    const names =
      report.variables || rows.labels
        ? members.map(({ name }, i) => shorten(name || String(own[i]), NAME_LENGTH))
        : formatSelection(own).split(', ');
    if (names.length > most) names.splice(most, Infinity, '…');
    return { kind, count: members.length, names: names.join(', '), rows: own };
  });
}

/** Without noise, one flip that changed the score shows that an undecided bit matters. */
function importanceOfBit(probe: BitProbe, noisy: boolean): Importance {
  const { role } = probe;
  if (role === 'neutral') return 'none';
  if (role === 'masked') return 'masked';
  return role === 'undecided' && (noisy || isIdle(probe)) ? 'unknown' : 'matters';
}
