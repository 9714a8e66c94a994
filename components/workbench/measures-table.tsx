import type { ReactNode } from "react";
import { DataTable } from "@/components/charts/data-table";
import { describeRecipe } from "@/components/recipe/describe-recipe";
import { formatMeasure } from "@/components/recipe/measures";
import { itemAt } from "@/lib/arrays";
import { seriesLook } from "@/lib/figures/palette";
import { type MeasureLabel, YES_OR_NO } from "@/lib/replication/measures/measures";
import type { Recipe } from "@/lib/replication/recipe";
import type { Run } from "@/lib/replication/run";
import { measuresIn } from "@/lib/replication/scenarios";
import type { Cell } from "@/lib/tables/write-csv";
import { LETTERS } from "./bench";
import { totalsNote, useDriveFile } from "./use-drive-file";

export interface Compared {
  /** Its place among the replicas. */
  index: number;
  label: string;
  recipe: Recipe;
  run: Run;
}

export function MeasureName({ measure: { label, unit, description } }: { measure: MeasureLabel }): ReactNode {
  return (
    <span title={description}>
      {label} {unit && unit !== YES_OR_NO && <span className="text-muted">({unit})</span>}
    </span>
  );
}

export function MeasuresTable({ compared }: { compared: Compared[] }): ReactNode {
  const measures = measuresIn(compared.map(({ recipe, run }) => ({ recipe, measures: run.measures })));
  const first = itemAt(compared, 0).recipe;
  const driveFile = useDriveFile(first);
  const valuesOf = (key: string): Cell[] => compared.map(({ run }) => run.measures[key] ?? null);
  const cell = ({ key }: MeasureLabel, column: number): ReactNode => {
    const values = valuesOf(key);
    const texts = values.map(formatMeasure);
    const lowest = formatMeasure(Math.min(...values.filter((value) => typeof value === "number")));
    const stands = texts[column] === lowest && new Set(texts).size > 1;
    return stands ? <strong className="font-semibold text-accent-dark">{texts[column]}</strong> : texts[column];
  };
  return (
    <DataTable
      name="measures"
      title="Measures"
      caption={`Of this one run, with the lowest in bold.${totalsNote(driveFile.cars)} A sweep gives means over several seeds.`}
      controls={
        <ul className="space-y-1 text-muted text-xs">
          <li>
            {first.scenario ? "Scenario" : "Drive"}: {driveFile.describe("drive")}
          </li>
          {compared.map(({ index, recipe }) => (
            <li key={index} className="border-l-4 pl-2" style={{ borderColor: seriesLook(index).colour }}>
              <span className="font-semibold text-ink">{LETTERS[index]}</span> {describeRecipe(recipe, "scheme")}
            </li>
          ))}
        </ul>
      }
      rows={measures}
      columns={[
        { header: "Measure", cell: (measure) => <MeasureName measure={measure} /> },
        ...compared.map(({ label }, column) => ({
          header: label,
          numeric: true,
          cell: (measure: MeasureLabel) => cell(measure, column),
        })),
      ]}
      file={{
        columns: ["measure", "unit", ...compared.map(({ label }) => label)],
        rows: measures.map(({ key, unit }) => [key, unit, ...valuesOf(key)]),
      }}
    />
  );
}
