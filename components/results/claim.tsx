"use client";

import type { ReactNode } from "react";
import { Figure } from "@/components/charts/figure";
import type { EquivalenceRatio } from "@/lib/analysis/levels/equivalence-ratio";
import { ratioTable } from "@/lib/analysis/result-tables";
import { labelled } from "@/lib/analysis/wording";
import { claimCharts } from "@/lib/results/figures/claim";
import { decimals, exact, figures, intervalText, NOTHING, withUnit } from "@/lib/results/format";
import { type FamilyPair, type ScaleView, unitOf } from "@/lib/results/scale-view";
import { useFamilyPair } from "./family-pair";
import { type Finding, FindingList, NoteList, numeric, SavedTable, SideBySide, text } from "./parts";

function verdict(view: ScaleView, { from }: FamilyPair, ratios: readonly EquivalenceRatio[]): Finding {
  const label = "Do the tables by rating and by error agree?";
  const known = ratios.filter(({ ratio }) => ratio !== null);
  const [first, last] = [known[0], known.at(-1)];
  if (!first || !last) return { label, value: "No answer", detail: "No level has an equivalent in both tables." };
  const at = ({ ratio, level }: EquivalenceRatio) =>
    `${decimals(ratio)} at ${from} ${withUnit(exact(level), unitOf(view, from))}`;
  const course = first === last ? `Their ratio is ${at(first)}.` : `Their ratio goes from ${at(first)} to ${at(last)}.`;
  if (known.every(({ differs }) => differs === null))
    return { label, value: "Too few participants to say", detail: course };
  const apart = known.filter(({ differs }) => differs).map(({ level }) => exact(level));
  return apart.length === 0
    ? { label, value: "No difference is shown", detail: `${course} Every interval holds 1.` }
    : {
        label,
        value: `They differ at ${apart.length} of ${known.length} levels`,
        detail: `${course} Its interval leaves out 1 at ${apart.join(", ")}.`,
      };
}

/** Whether the perceptual and error-based tables part as thresholds grow, as the paper claims. */
export function Claim({ view }: { view: ScaleView }): ReactNode {
  const { pair, controls } = useFamilyPair(view);
  const ratios = view.results.ratios.filter(({ from, to }) => from === pair?.from && to === pair.to);
  if (!pair || ratios.length === 0) {
    return (
      <NoteList notes={["Setting ratings against error needs two families that have both ratings and mean errors."]} />
    );
  }
  const unit = unitOf(view, pair.to);
  return (
    <>
      {controls}
      <FindingList findings={[verdict(view, pair, ratios)]} />
      <SideBySide>
        {claimCharts(view, pair).map((chart) => (
          <Figure key={chart.name} chart={chart} />
        ))}
      </SideBySide>
      <SavedTable<EquivalenceRatio>
        of={view.id}
        file={ratioTable(ratios)}
        caption="A dash is a level with no equivalent inside the tested range."
        rows={ratios}
        columns={[
          text(labelled(pair.from, unitOf(view, pair.from)), ({ level }) => exact(level)),
          numeric(labelled("By rating", unit), ({ perceptual }) => figures(perceptual)),
          numeric(labelled("By error", unit), ({ errorBased }) => figures(errorBased)),
          numeric("Ratio", ({ ratio }) => decimals(ratio)),
          numeric("95% interval", (row) => (row.ratio === null ? NOTHING : intervalText(row, decimals))),
        ]}
      />
    </>
  );
}
