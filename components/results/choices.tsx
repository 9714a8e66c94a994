import type { ReactNode } from "react";
import { Figure } from "@/components/charts/figure";
import type { PairScore } from "@/lib/analysis/choices/bradley-terry";
import { detectionTable } from "@/lib/analysis/result-tables";
import { levelsToAddNotes, THRESHOLD_WORDS } from "@/lib/analysis/wording";
import type { ChoiceResults } from "@/lib/methods/analysis";
import { detectionCurvesChart } from "@/lib/results/figures/curves";
import { pairScoresChart } from "@/lib/results/figures/scores";
import { decimals, intervalText, shareText } from "@/lib/results/format";
import type { RatedScale } from "@/lib/results/scale-view";
import { choiceTables } from "@/lib/results/tables";
import { ThresholdTable, thresholdFinding } from "./answer";
import { type FetchTable, FindingList, familyWarnings, NoteList, named, numeric, SavedTable, text } from "./parts";
import { PanelFindings, Tracks } from "./tracks";

interface ChoicesProps {
  subject: RatedScale;
  choices: ChoiceResults;
  /** Given where `choices` holds only some people's tracks. */
  fetchWhole?: FetchTable;
}

/** The results of pairs, of detection, or of both. */
export function Choices({ subject, choices, fetchWhole }: ChoicesProps): ReactNode {
  const { scores, detected, adaptive, notes } = choices;
  const detection = adaptive ? [] : choices.detection;
  const tables = choiceTables(choices);
  const sets = [...new Set(scores.map(({ set }) => set))];
  return (
    <>
      <FindingList
        findings={detection.flatMap((each) =>
          thresholdFinding(subject, each, `${each.family} is picked out three times in four`, "75%"),
        )}
      />
      {adaptive && <PanelFindings subject={subject} panels={adaptive.panels} />}
      <NoteList notes={[...notes, ...familyWarnings(detection), ...levelsToAddNotes(detection)]} />
      {adaptive && <Tracks subject={subject} results={adaptive} fetchWhole={fetchWhole} />}
      <Figure chart={pairScoresChart(subject, scores)} />
      <SavedTable<PairScore>
        of={subject.id}
        file={named(tables, "pair-scores")}
        rows={scores}
        columns={[
          ...(sets.length > 1 ? [text<PairScore>("Set", ({ set }) => String(set))] : []),
          text("Condition", ({ stimulus }) => stimulus),
          numeric("Times preferred", ({ wins, comparisons }) => `${wins} of ${comparisons}`),
          numeric("Score (log odds)", ({ score }) => decimals(score)),
          numeric("95% interval", (row) => intervalText(row, decimals)),
        ]}
      />
      <Figure chart={detectionCurvesChart(subject, detection)} />
      <ThresholdTable
        subject={subject}
        families={detection}
        file={detectionTable(detection)}
        words={THRESHOLD_WORDS.detection}
      />
      <SavedTable<ChoiceResults["detected"][number]>
        of={subject.id}
        file={named(tables, "detected")}
        rows={detected}
        columns={[
          text("Condition", ({ stimulus }) => stimulus),
          numeric("Participants", ({ n }) => n),
          numeric("Right answers (95% interval)", shareText),
        ]}
      />
    </>
  );
}
