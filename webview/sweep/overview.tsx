import type { VNode } from 'preact';
import { describeOverallTest } from '../../src/format/sweep-phrases.js';
import { countOf, formatCount } from '../../src/format/wording.js';
import type { Overview as Data, ProblemRow } from '../../src/protocol/sweep.js';
import type { Overall } from '../../src/statistics/summary.js';
import { FramedButton, LinkButton } from '../shell/buttons.js';
import { Sheet, Table } from '../shell/table.js';
import { Picker } from '../shell/toolkit.js';
import { Charts } from './charts.js';
import { Contender } from './contender.js';
import { measuresOf, textsOf } from './measures.js';
import type { SweepProps } from './model.js';
import { formatRank } from './overview-charts.js';

type Props = SweepProps & { overview: Data };

/** `chosen` may not have been answered yet. */
export function ProblemPicker({
  report: { problems },
  chosen,
  showProblem,
}: SweepProps & { chosen?: string }): VNode {
  const place = problems.findIndex((name) => name === chosen);
  const choices = [`All ${formatCount(problems.length)} problems`, ...problems];
  return (
    <nav class="controls problems" aria-label="Problems">
      <Picker
        label="Problem"
        name="problem"
        hint="The overview, or one problem’s table and charts"
        choices={choices.map((label, i) => ({ value: String(i), label }))}
        value={String(place + 1)}
        onPick={(value) => showProblem(problems[Number(value) - 1])}
      />
      {place >= 0 && (
        <FramedButton
          name="overview"
          hint="Ranks and runtimes over all problems"
          onClick={() => showProblem()}
        >
          Back to the overview
        </FramedButton>
      )}
    </nav>
  );
}

export function Overview(props: Props): VNode {
  const { overall, rows } = props.overview;
  return (
    <>
      {overall && <Ranks {...props} overall={overall} />}
      <Charts report={props.report} />
      <section class="stack" data-test="problems">
        <h2>Each problem</h2>
        <p class="muted">Click a problem for its table, charts and trials. {props.report.scales}</p>
        <Sheet label="The best on each problem">
          <table>
            <thead>
              <tr>
                <th scope="col">Problem</th>
                <th scope="col" class="text">
                  Best
                </th>
                <th scope="col">Its result</th>
              </tr>
            </thead>
            <tbody>
              {rows.map((row) => (
                <Problem {...props} row={row} />
              ))}
            </tbody>
          </table>
        </Sheet>
      </section>
    </>
  );
}

function Ranks(props: Props & { overall: Overall }): VNode {
  const { overall, overview } = props;
  return (
    <section class="stack" data-test="mean-ranks">
      <h2>Over all problems</h2>
      <p class="muted">Rank 1 is the best on a problem. {describeOverallTest(overall)}</p>
      <Sheet label="Mean ranks">
        <Table columns={['Setting', 'Mean rank', 'Problems won']}>
          {overall.entries.map((entry) => (
            <tr key={entry.name} class={entry.best ? 'best' : undefined}>
              <Contender {...props} index={overview.entries.indexOf(entry.name)} standing={entry}>
                {entry.name}
              </Contender>
              <td>
                <div>{formatRank(entry.meanRank)}</div>
              </td>
              <td>
                <div>{`${formatCount(entry.wins)} of ${formatCount(overall.problems)}`}</div>
              </td>
            </tr>
          ))}
        </Table>
      </Sheet>
    </section>
  );
}

function Problem({ row, showProblem }: Props & { row: ProblemRow }): VNode {
  const { problem, bits, leader, best, others, beaten } = row;
  const [measure] = measuresOf(leader ? [leader] : []);
  return (
    <tr>
      <th scope="row">
        <div class="cell-name">
          <LinkButton
            name="open-problem"
            hint="Show its table and charts"
            onClick={() => showProblem(problem)}
          >
            {problem}
          </LinkButton>
        </div>
        <div class="muted">{countOf(bits, 'bit')}</div>
      </th>
      <td class="text">
        <div>{describeBest(row)}</div>
        {best.length > 0 && (
          <div class="muted">{`clearly beats ${formatCount(beaten)} of ${formatCount(others)}`}</div>
        )}
      </td>
      <td>
        <div>{leader ? textsOf(measure, leader, [leader])[0] : '–'}</div>
        <div class="muted">{leader && measure.title.toLowerCase()}</div>
      </td>
    </tr>
  );
}

function describeBest({ leader, best, others }: ProblemRow): string {
  if (!leader) return 'No trial has finished';
  if (best.length === 0) return others > 1 ? 'None is ahead' : leader.name;
  return best.length > 1 ? `${best[0]} and ${formatCount(best.length - 1)} more` : best[0];
}
