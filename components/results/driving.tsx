"use client";

import { type ReactNode, useState } from "react";
import { Figure } from "@/components/charts/figure";
import { SelectField } from "@/components/ui/field";
import type { FamilyResult, StimulusResult } from "@/lib/analysis/types";
import { counted, labelled, thresholdWords } from "@/lib/analysis/wording";
import { apiUrl } from "@/lib/browser/api";
import { outcomeTables, WORSENING_WORDS } from "@/lib/results/driving/tables";
import type { DrivingResults } from "@/lib/results/driving/types";
import { type OutcomeView, outcomeViews } from "@/lib/results/driving/views";
import { ratingCurvesChart } from "@/lib/results/figures/curves";
import { scoresChart } from "@/lib/results/figures/scores";
import { decimals, estimateText, figures, NOTHING, scoreText, withUnit } from "@/lib/results/format";
import { type ScaleView, scaleViewOf, tableFor, unitOf } from "@/lib/results/scale-view";
import { LookupTable } from "./answer";
import { useFamilyPair } from "./family-pair";
import { ControlRow, NoteList, named, numeric, SavedTable, text } from "./parts";
import type { ResultsPageProps } from "./study-page";

function replayNotes({ waiting, departed, unreplayed }: DrivingResults["trials"]): (string | null)[] {
  const drives = (count: number, fate: string) => (count > 0 ? `Left out: ${counted(count, "drive")} ${fate}` : null);
  return [
    drives(waiting, "still to be replayed. Reload the page in a moment."),
    drives(departed, "whose replay left the path that the browser took."),
    drives(unreplayed, "whose inputs are missing or could not be replayed."),
  ];
}

function thresholdText(family: FamilyResult | undefined, words: Record<"above" | "below", string>): string {
  const threshold = family?.threshold;
  if (!threshold) return NOTHING;
  return threshold.side ? words[threshold.side] : estimateText(threshold.level, threshold);
}

/** The level at which people drive worse, beside the one at which they complain. */
function BothThresholds({ view, rated }: { view: OutcomeView; rated: ScaleView | undefined }): ReactNode {
  const { outcome, results } = view;
  if (results.worseBy === null) return null;
  const complaint = ({ family }: FamilyResult) =>
    thresholdText(
      rated?.results.families.find((each) => each.family === family),
      thresholdWords(rated?.results.method.scale),
    );
  return (
    <SavedTable<FamilyResult>
      of={view.id}
      file={named(outcomeTables(results), "worsening")}
      title="Where people drive worse, and where they complain"
      caption={`Levels with 95% intervals. Driving worse means that this measure is ${withUnit(figures(results.worseBy), outcome.unit)} ${outcome.worse} than at the family's mildest level, which is half the standard deviation between participants.`}
      rows={results.worsening}
      columns={[
        text("Family", ({ family }) => labelled(family, unitOf(view, family))),
        numeric("Participants", ({ participants }) => participants),
        numeric(`${outcome.label} is worse at`, (family) => thresholdText(family, WORSENING_WORDS)),
        ...(rated ? [numeric(`${rated.name} crosses its middle at`, complaint)] : []),
      ]}
    />
  );
}

function OutcomeResults({ view, rated }: { view: OutcomeView; rated: ScaleView | undefined }): ReactNode {
  const { pair, controls } = useFamilyPair(view);
  const { stimuli, equivalence } = view.results;
  const table = pair ? tableFor(equivalence, pair) : undefined;
  return (
    <>
      <BothThresholds view={view} rated={rated} />
      <Figure chart={ratingCurvesChart(view, table) ?? scoresChart(view)} controls={controls} />
      <LookupTable view={view} table={table} what={view.outcome.label.toLowerCase()} />
      <SavedTable<[string, StimulusResult]>
        of={view.id}
        file={named(outcomeTables(view.results), "means")}
        title={`${view.name} in each condition`}
        rows={Object.entries(stimuli)}
        columns={[
          text("Condition", ([stimulus]) => stimulus),
          numeric("Participants", ([, { n }]) => n),
          numeric("Mean ± 95% interval", ([, score]) => scoreText(score)),
          numeric("Standard deviation", ([, { sd }]) => decimals(sd)),
        ]}
      />
    </>
  );
}

export function Driving({ studyId, results, scale, version, people }: ResultsPageProps): ReactNode {
  const views = outcomeViews(results);
  const [chosen, setChosen] = useState("gapSd");
  const view = views.find(({ outcome }) => outcome.key === chosen) ?? views[0];
  if (!results.driving) return null;
  const { trials } = results.driving;
  if (!view) return <NoteList notes={["No test trial has measures of driving yet.", ...replayNotes(trials)]} />;
  const lacking = trials.agrees + trials.unchecked - view.results.trials;
  const query = { stage: results.stage, version, ...people, scale: view.id };
  return (
    <>
      <div className="space-y-2">
        <ControlRow>
          <SelectField
            label="Measure of driving"
            value={view.outcome.key}
            onChange={({ target }) => setChosen(target.value)}
          >
            {views.map(({ outcome }) => (
              <option key={outcome.key} value={outcome.key}>
                {outcome.label}
              </option>
            ))}
          </SelectField>
        </ControlRow>
        <p className="text-muted text-sm">
          {view.outcome.description}{" "}
          {view.results.families.length > 0 && (
            <a
              className="link"
              href={apiUrl("GET /studies/{id}/lookup.json", { params: { id: studyId }, query })}
              download
            >
              Download its lookup.json
            </a>
          )}
        </p>
      </div>
      <NoteList
        notes={[
          ...replayNotes(trials),
          lacking > 0
            ? `Left out: ${counted(lacking, "drive")} in which this did not happen, or does not apply.`
            : null,
          view.results.worseBy === null
            ? "Participants do not differ on this measure, so it gives no level at which they drive worse."
            : null,
        ]}
      />
      <OutcomeResults key={view.id} view={view} rated={scaleViewOf(results, scale)} />
    </>
  );
}
