import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { letterOf } from '../../src/format/differences.js';
import { Figure } from '../charts/figure/figure.js';
import { colourOf } from '../charts/toolkit/series.js';
import { missingChances } from '../plot/rows.js';
import { LinkButton } from '../shell/buttons.js';
import { useTheme } from '../shell/page.js';
import { exportTitleOf, labelOf, RUN_CHARTS, type NamedScene } from './run-charts.js';

interface Props {
  index: number;
  logName: string;
  /** There is none while the log is being read, or when it is `unreadable`. */
  scene?: NamedScene;
  unreadable?: string;
  open(): void;
}

/** One run's charts, under its name. */
export function Column({ index, logName, scene, unreadable, open }: Props): VNode {
  const letter = letterOf(index);
  const missing = scene && missingChances(scene.rows);
  const kinds = useMemo(
    () =>
      RUN_CHARTS.map((kind) => ({
        ...kind,
        title: `${letter}: ${kind.title}`,
        exportTitle: scene && exportTitleOf(kind, scene),
      })),
    [letter, scene?.name],
  );
  return (
    <section class="column" data-test="column" style={{ '--run-colour': colourOf(index, useTheme()) }}>
      <h2>
        <LinkButton name="run-name" hint={`Open ${logName}`} onClick={open}>
          {scene ? labelOf(scene) : `Run ${letter}`}
        </LinkButton>
      </h2>
      <div class="stack">
        {unreadable && (
          <p class="alert warning" data-test="unreadable">
            {unreadable}
          </p>
        )}
        {!scene && !unreadable && (
          <p class="muted" role="status" data-test="loading">
            Loading the run…
          </p>
        )}
        {missing && <p class="muted">{missing}</p>}
        {scene && scene.rows.count > 0 && kinds.map((kind) => <Figure kind={kind} scene={scene} />)}
      </div>
    </section>
  );
}
