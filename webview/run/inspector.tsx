import './inspector.css';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { unitsOf } from '../../src/space/units.js';
import { NAMED_BITS } from '../charts/toolkit/axes.js';
import { bandedFields, MOST_LANES } from '../charts/variables/bands.js';
import { Figure } from '../charts/figure/figure.js';
import { frontSceneOf } from '../charts/front/front-scene.js';
import { front } from '../charts/front/front.js';
import { interactions } from '../charts/bits/interactions.js';
import type { FigureKind } from '../charts/toolkit/picture.js';
import { NAMED_VALUES } from '../charts/toolkit/scene-axes.js';
import type { RunScene } from '../charts/toolkit/scene.js';
import { type Action, describeAction } from '../plot/action.js';
import { clamp } from '../plot/range.js';
import { missingChances, type Rows } from '../plot/rows.js';
import { LinkButton } from '../shell/buttons.js';
import { AlongFront } from './along-front.js';
import { commonCharts, gateCharts, variableCharts } from './chart-list.js';
import { useRoom } from './first-screen.js';
import { Groups } from './groups.js';
import type { Inspection } from './inspection.js';
import { Section } from './section.js';
import { ViewControls } from './view-controls.js';

/** The chart of more variables than this goes below the others. */
const FEW_VARIABLES = 12;
const MOST_GRIDS = 12;
const FEW_GRID_ROWS = 12;

interface Props {
  inspection: Inspection;
  /** It stays the same object while only the chosen moment changes, so the charts over time just move a cursor. */
  scene: RunScene;
  /** The scene at the chosen moment. */
  moment: RunScene;
  /** The zoom that the view opened on, while it shows that. */
  opening?: Action;
  probePanel?: VNode;
  /** It comes straight after the first chart of rows, so that Tab leads from a row to it. */
  holdBar: VNode;
}

/** The charts of a run, and all the ways to look into them. */
export function Inspector({ inspection, scene, moment, opening, probePanel, holdBar }: Props): VNode {
  const { rows, logged, linkage, start } = scene;
  const known = moment.currentLinkage;
  const links = useMemo(() => known && { linkage: known, units: unitsOf(start) }, [known]);
  const { singles, grids, panels, overRows } = useMemo(() => variableCharts(scene), [rows.space]);
  const { drift, fitness, gap, feasibility, bars, convergence } = commonCharts(moment);
  const fronts = useMemo(() => frontSceneOf(moment), [scene, moment.tradeOff?.front]);
  const gates = useMemo(() => gateCharts(scene), [scene]);
  const gated = gates.kinds.length > 0;
  // The axis is named after what the moment holds.
  const barLayout = useMemo(() => ({}), [scene, bars]);
  const missing = missingChances(rows);
  const { at } = inspection.settings;
  // The frame nearest to a moment in the zoom may lie just outside it.
  const isInZoom = at !== undefined && Math.abs(at - clamp(at, scene.evaluations)) < 1;
  const framed = moment.current.evaluations;
  const cursor = at === undefined ? undefined : isInZoom ? clamp(framed, scene.evaluations) : framed;
  const overTime = (kind: FigureKind<RunScene>, of = scene): VNode => (
    <Figure kind={kind} scene={of} cursor={cursor} />
  );
  const panelFigure = singles > 0 && <Figure kind={panels} scene={moment} layout={scene} />;
  const lanes = Math.min(MOST_LANES, bandedFields(rows).length);
  const controls = <ViewControls inspection={inspection} rows={rows} hasGroups={!!linkage} />;
  const namedRows = tallRows(rows);
  return (
    <div
      ref={useRoom()}
      class="stack inspector"
      style={{
        '--named-rows': namedRows,
        '--count': singles,
        '--lanes': lanes,
        '--variables': rows.groups.length,
      }}
    >
      {!fronts && controls}
      {opening && (
        <p class="opening muted" data-test="opening">
          {describeAction(opening)}{' '}
          <LinkButton
            name="whole-run"
            hint="Show all of the run"
            onClick={() => scene.actions?.zoomTime(undefined)}
          >
            Show the whole run
          </LinkButton>
        </p>
      )}
      {missing && (
        <p class="muted" data-test="no-chances">
          {missing}
        </p>
      )}
      <div class="figures">
        {fronts && <Figure kind={front} scene={fronts} />}
        {moment.tradeOff && <AlongFront run={moment} tradeOff={moment.tradeOff} inspection={inspection} />}
        {fronts && controls}
        {drift && overTime(drift)}
        {overRows.slice(0, 1).map((kind) => overTime(kind))}
        {holdBar}
        {overRows.slice(1).map((kind) => overTime(kind))}
        {singles <= FEW_VARIABLES && panelFigure}
        {grids.slice(0, MOST_GRIDS).map(({ kind, grid }) => (
          <Figure
            kind={kind}
            class={grid.rows.length > FEW_GRID_ROWS ? 'tall' : ''}
            scene={moment}
            layout={scene}
          />
        ))}
        {overTime(fitness)}
        {gap && overTime(gap)}
        {feasibility && overTime(feasibility)}
        {links && <Figure kind={interactions} scene={links} />}
        {linkage && !links && (
          <section class="figure interactions" data-test="no-interactions">
            <h2>Interactions</h2>
            <p class="muted">The log has no link yet at this moment. Move the scrubber on to see them.</p>
          </section>
        )}
        {linkage && <Groups linkage={linkage} scene={scene} inspection={inspection} />}
        {bars && <Figure kind={bars} scene={moment} layout={barLayout} />}
        {singles > FEW_VARIABLES && panelFigure}
      </div>
      {grids.length > MOST_GRIDS && (
        <p class="muted">
          The first {MOST_GRIDS} of {grids.length} lists and orderings have a chart of their own. The whole
          run’s CSV has all.
        </p>
      )}
      {(gated || convergence) && (
        <Section
          name="convergence"
          title={gated ? (convergence ? 'Gates, entropy and margins' : 'Gates') : 'Entropy and margins'}
          inspection={inspection}
        >
          <div class="figures">
            {gates.kinds.map((kind) => overTime(kind, gates.scene))}
            {convergence && overTime(convergence)}
          </div>
        </Section>
      )}
      {probePanel && (
        <Section
          name="probe"
          title={logged[0].chances ? 'Probe variables: which matter?' : 'Probe bits: selected or drifted?'}
          inspection={inspection}
        >
          {probePanel}
        </Section>
      )}
    </div>
  );
}

/** How many names the heat map's height leaves room for. */
function tallRows({ count, labels }: Rows): number {
  return count <= (labels ? NAMED_VALUES : NAMED_BITS) ? count : 0;
}
