"use client";

import { type ReactNode, useState } from "react";
import { PlotFigure } from "@/components/charts/figure";
import { MUTED, seriesLook } from "@/components/charts/palette";
import { SelectField } from "@/components/ui/field";
import type { Prediction as Result } from "@/lib/analysis/measures/prediction";
import { predictionTable } from "@/lib/analysis/result-tables";
import { labelled } from "@/lib/analysis/wording";
import { MEASURES } from "@/lib/replication/measures/measures";
import { decimals, figures, percent, scoreSpan } from "./format";
import { ControlRow, numeric, SavedTable, SideBySide, text } from "./parts";
import { type ScaleView, wordedAxis } from "./view";

function measureName({ measure }: Result): string {
  const declared = MEASURES.find(({ key }) => key === measure);
  return declared ? labelled(declared.label, declared.unit) : measure;
}

export function PredictionView({ view }: { view: ScaleView }): ReactNode {
  const [wanted, setWanted] = useState("");
  const { prediction, stimuli } = view.results;
  const usable = prediction.filter(({ points }) => points.length > 0);
  const shown = usable.find(({ measure }) => measure === wanted) ?? usable[0];
  const points = shown?.points ?? [];
  const rated = points.map(({ stimulus, value, rating }) => ({
    x: value,
    y: rating,
    ySpan: scoreSpan({ mos: rating, ci95: stimuli[stimulus]?.ci95 ?? null }),
    title: `${stimulus}: ${decimals(rating)} at ${figures(value)}`,
  }));
  const predicted = points.map(({ stimulus, value, predicted: y }) => ({
    x: value,
    y,
    title: `${stimulus}: ${decimals(y)} predicted`,
  }));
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
        <PlotFigure
          name={`${view.id}-prediction`}
          title={`${view.name} against a measure`}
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
          plot={{
            x: { label: measureName(shown) },
            y: wordedAxis(view),
            series: [
              { label: "Rated, with 95% interval", ...seriesLook(0), points: rated },
              { label: "Predicted from the others", colour: MUTED, marker: "diamond", hollow: true, points: predicted },
            ],
          }}
        />
      )}
    </SideBySide>
  );
}
