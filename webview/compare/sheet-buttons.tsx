import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ChartFormat } from '../../src/protocol/charts.js';
import { exportChart, offerExport, type Exportable } from '../charts/figure/exports.js';
import type { Sheet } from '../charts/toolkit/sheet.js';
import { FramedButton } from '../shell/buttons.js';
import { Picker } from '../shell/toolkit.js';
import { joinTables } from './join-tables.js';
import type { NamedScene } from './run-charts.js';
import { sheetOf, SHEETS } from './sheets.js';

const FORMATS = ['png', 'svg'].map((value) => ({ value, label: value.toUpperCase() }));

/** Saves all the runs as one picture. `subject` names their files. */
export function SheetButtons({ scenes, subject }: { scenes: NamedScene[]; subject: string }): VNode {
  const [format, setFormat] = useState<ChartFormat>('png');
  return (
    <div class="controls" role="group" aria-labelledby="one-picture">
      <span id="one-picture" class="muted">
        Save as one picture:
      </span>
      <Picker
        label="Format"
        name="picture-format"
        hint="The format of the picture"
        choices={FORMATS}
        value={format}
        onPick={(picked) => setFormat(picked as ChartFormat)}
      />
      {SHEETS.map((kind) => {
        const title = `${kind.withFitness ? 'Comparison' : kind.title} of ${subject}`;
        const sheet = (): Sheet => sheetOf(kind, title, scenes);
        const exportable: Exportable = {
          title,
          sheet,
          table: () =>
            joinTables(
              'Chart',
              sheet()
                .rows.flat()
                .map((panel) => [panel.title, panel.picture.table()]),
            ),
        };
        return (
          <span ref={(node) => void (node && offerExport(node, exportable))}>
            <FramedButton
              name={kind.name}
              hint="Save these charts of all the runs for print"
              onClick={() => exportChart(exportable, format)}
            >
              {kind.title}
            </FramedButton>
          </span>
        );
      })}
    </div>
  );
}
