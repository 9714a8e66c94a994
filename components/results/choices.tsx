import type { ReactNode } from "react";
import { PlotFigure } from "@/components/charts/figure";
import { seriesLook } from "@/components/charts/palette";
import type { PairScore } from "@/lib/analysis/choices/bradley-terry";
import { detectionTable } from "@/lib/analysis/result-tables";
import { THRESHOLD_WORDS } from "@/lib/analysis/wording";
import type { ChoiceResults } from "@/lib/methods/analysis";
import { choiceTables } from "@/lib/results/tables";
import { ThresholdTable, thresholdFinding } from "./answer";
import { Curves } from "./curves";
import { rowsOf } from "./forest";
import { decimals, intervalText, percent, shareSpan, shareText, spanOf } from "./format";
import { type FetchTable, FindingList, familyWarnings, NoteList, named, numeric, SavedTable, text } from "./parts";
import { PanelFindings, Tracks } from "./tracks";
import type { RatedScale } from "./view";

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
  const points = scores.flatMap((row, at) => (row.score === null ? [] : { x: row.score, y: -at, xSpan: spanOf(row) }));
  return (
    <>
      <FindingList
        findings={detection.flatMap((each) =>
          thresholdFinding(subject, each, `${each.family} is picked out three times in four`, "75%"),
        )}
      />
      {adaptive && <PanelFindings subject={subject} panels={adaptive.panels} />}
      <NoteList notes={[...notes, ...familyWarnings(detection)]} />
      {adaptive && <Tracks subject={subject} results={adaptive} fetchWhole={fetchWhole} />}
      {points.length > 0 && (
        <PlotFigure
          name={`${subject.id}-pair-scores`}
          title={`${subject.name}: the most preferred first`}
          caption="Bradley-Terry scores with 95% intervals. A lead of 1.1 is being preferred three times in four."
          plot={{
            x: { label: "Score (log odds)" },
            ...rowsOf(scores.map(({ stimulus }) => stimulus)),
            series: [{ ...seriesLook(0), points }],
            rules: [{ x: 0 }],
          }}
        />
      )}
      <SavedTable<PairScore>
        of={subject.id}
        file={named(tables, "pair-scores")}
        rows={scores}
        columns={[
          text("Condition", ({ stimulus }) => stimulus),
          numeric("Times preferred", ({ wins, comparisons }) => `${wins} of ${comparisons}`),
          numeric("Score (log odds)", ({ score }) => decimals(score)),
          numeric("95% interval", (row) => intervalText(row, decimals)),
        ]}
      />
      <Curves
        subject={subject}
        families={detection}
        y={{ label: "Right answers", domain: [0, 1], ticks: [0, 0.25, 0.5, 0.75, 1], format: percent }}
        spanOfLevel={({ mos, n }) => shareSpan(mos, n)}
        title={`${subject.name}: detection against level`}
        caption="Means with 95% intervals, and the monotone fit through them. Guessing gives 50%."
      />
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
