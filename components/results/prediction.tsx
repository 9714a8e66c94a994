"use client";

import { type ReactNode, useState } from "react";
import { Figure } from "@/components/charts/figure";
import { SelectField } from "@/components/ui/field";
import type { Prediction as Result } from "@/lib/analysis/measures/prediction";
import { predictionTable } from "@/lib/analysis/result-tables";
import { measureName, predictionChart } from "@/lib/results/figures/prediction";
import { decimals, percent } from "@/lib/results/format";
import type { ScaleView } from "@/lib/results/scale-view";
import { ControlRow, numeric, SavedTable, SideBySide, text } from "./parts";

export function PredictionView({ view }: { view: ScaleView }): ReactNode {
  const [wanted, setWanted] = useState("");
  const { prediction } = view.results;
  const usable = prediction.filter(({ points }) => points.length > 0);
  const shown = usable.find(({ measure }) => measure === wanted) ?? usable[0];
  return (
    <SideBySide>
      <SavedTable<Result>
        of={view.id}
        file={predictionTable(prediction)}
        title="Which measure predicts the ratings?"
        caption="Each condition's mean rating is predicted by a line through all the others. Skill is the share of squared error that this removes: at or below 0, the measure is no help."
        rows={prediction}
        columns={[
          text("Measure", measureName),
          numeric("Typical miss (points)", ({ rmse, note }) => note ?? decimals(rmse)),
          numeric("Skill", ({ skill }) => percent(skill)),
        ]}
      />
      {shown && (
        <Figure
          chart={predictionChart(view, shown)}
          controls={
            <ControlRow>
              <SelectField label="Measure" value={shown.measure} onChange={({ target }) => setWanted(target.value)}>
                {usable.map((each) => (
                  <option key={each.measure} value={each.measure}>
                    {measureName(each)}
                  </option>
                ))}
              </SelectField>
            </ControlRow>
          }
        />
      )}
    </SideBySide>
  );
}
