import type { ReactNode } from "react";
import { Figure } from "@/components/charts/figure";
import { analysisTables } from "@/lib/analysis/result-tables";
import type { PairedDifference, StimulusResult } from "@/lib/analysis/types";
import { distributionChart } from "@/lib/results/figures/distribution";
import { scoresChart } from "@/lib/results/figures/scores";
import { decimals, middleName, NOTHING, probability, scoreText, shareText } from "@/lib/results/format";
import type { ScaleView } from "@/lib/results/scale-view";
import { GroupDifferences } from "./group-differences";
import { named, numeric, SavedTable, SideBySide, text } from "./parts";

type Row = StimulusResult & { stimulus: string };

export function Scores({ view }: { view: ScaleView }): ReactNode {
  const { stimuli, differences, method } = view.results;
  const tables = analysisTables(view.results);
  const rows = Object.entries(stimuli).map(([stimulus, result]): Row => ({ stimulus, ...result }));
  const name = text<Row>("Condition", ({ stimulus }) => stimulus);
  return (
    <>
      <Figure chart={scoresChart(view)} />
      <SavedTable<Row>
        of={view.id}
        file={named(tables, "scores")}
        caption="In points of the scale. A recovered score allows for each rater's bias and inconsistency (ITU-T P.910, Annex E). Announced benchmarks and attention clips get a mean and enter nothing else. Where other figures are missing, the page on raters says why."
        rows={rows}
        columns={[
          name,
          numeric("Mean ± 95% interval", (row) => scoreText(row)),
          text("Nearest label", ({ label }) => label ?? NOTHING),
          numeric("Participants", ({ n }) => n),
          numeric("Standard deviation", ({ sd }) => decimals(sd)),
          numeric("Recovered score", ({ recovered }) => decimals(recovered)),
        ]}
      />
      <Figure chart={distributionChart(view)} />
      <SideBySide>
        <SavedTable<Row>
          of={view.id}
          file={named(tables, "poor")}
          title={`Rated below ${method.scale ? middleName(method.scale) : "the middle"}`}
          rows={rows.filter(({ poorOrWorse }) => poorOrWorse)}
          columns={[name, numeric("Share of ratings (95% interval)", ({ poorOrWorse }) => shareText(poorOrWorse))]}
        />
        <SavedTable<Row>
          of={view.id}
          file={named(tables, "relative")}
          caption="Each participant's rating less their own rating of the true drive, shown unannounced."
          rows={rows.filter(({ relative }) => relative)}
          columns={[name, numeric("Points ± 95% interval", ({ relative }) => scoreText(relative))]}
        />
      </SideBySide>
      <SavedTable<PairedDifference>
        of={view.id}
        file={named(tables, "differences")}
        caption="First less second, among those who rated both. Holm's correction allows for testing every pair; the intervals are not corrected."
        rows={differences ?? []}
        columns={[
          text("First", ({ first }) => first),
          text("Second", ({ second }) => second),
          numeric("Participants", ({ n }) => n),
          numeric("Points ± 95% interval", ({ difference, ci95 }) => scoreText({ mos: difference, ci95 })),
          numeric("Effect size (dz)", ({ effectSize }) => decimals(effectSize)),
          numeric("p", ({ p }) => probability(p)),
          numeric("p after Holm", ({ pHolm }) => probability(pHolm)),
        ]}
      />
      <GroupDifferences view={view} />
    </>
  );
}
