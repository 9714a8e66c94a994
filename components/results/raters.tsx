import type { ReactNode } from "react";
import { Figure } from "@/components/charts/figure";
import { analysisTables } from "@/lib/analysis/result-tables";
import type { ParticipantResult } from "@/lib/analysis/types";
import { counted } from "@/lib/analysis/wording";
import { fatigueChart, ratersChart } from "@/lib/results/figures/raters";
import { decimals, percent } from "@/lib/results/format";
import type { ScaleView } from "@/lib/results/scale-view";
import { type FetchTable, named, numeric, SavedTable, SideBySide, text } from "./parts";

type Rater = ParticipantResult & { participant: string };

interface AgreementProps {
  view: ScaleView;
  flagged: ReadonlySet<string>;
  /** Given where `view` holds only a page of the raters. */
  fetchWhole?: FetchTable;
}

/** How far the raters agree with each other and with themselves. */
export function Agreement({ view, flagged, fetchWhole }: AgreementProps): ReactNode {
  const { agreement, participants } = view.results;
  const tables = analysisTables(view.results);
  const raters = Object.entries(participants).map(([participant, result]): Rater => ({ participant, ...result }));
  const { pairs, meanDifference, identicalShare } = agreement.repeats;
  const measures = [
    [
      "Krippendorff's alpha (ordinal)",
      decimals(agreement.krippendorffAlpha),
      "Between any two raters: 1 is perfect, and 0 is chance.",
    ],
    ["ICC(2,k)", decimals(agreement.icc2k), "The reliability of the panel's mean: 1 is perfect."],
    [
      "Difference on a repeated clip (points)",
      decimals(meanDifference),
      pairs > 0
        ? `The mean of ${counted(pairs, "repeat")}, of which ${percent(identicalShare)} got the same rating.`
        : "No clip has been rated twice by one person.",
    ],
  ];
  return (
    <>
      <SavedTable<string[]>
        of={view.id}
        file={named(tables, "agreement")}
        title={`Agreement on ${view.name}`}
        rows={measures}
        columns={[
          text("Measure", ([name]) => name),
          text("Meaning", ([, , meaning]) => meaning),
          numeric("Value", ([, value]) => value),
        ]}
      />
      <SideBySide>
        <Figure chart={ratersChart(view, flagged, fetchWhole !== undefined)} />
        <Figure chart={fatigueChart(view)} />
      </SideBySide>
      <SavedTable<Rater>
        of={view.id}
        file={named(tables, "participants")}
        title={`Each rater, on ${view.name}`}
        fetchWhole={fetchWhole}
        rows={raters}
        columns={[
          text("Participant", ({ participant }) => participant),
          numeric("Ratings", ({ ratings }) => ratings),
          numeric("Bias (points)", ({ bias }) => decimals(bias)),
          numeric("Inconsistency (points)", ({ inconsistency }) => decimals(inconsistency)),
          numeric("Correlation with the panel", ({ correlation }) => decimals(correlation)),
          numeric("Difference on repeats (points)", ({ repeatDifference }) => decimals(repeatDifference)),
        ]}
      />
    </>
  );
}
