import type { ReactNode } from "react";
import { Figure } from "@/components/charts/figure";
import type { ResultTable } from "@/lib/analysis/result-tables";
import { timeSharesChart } from "@/lib/results/figures/feedback";
import { figures, finePercent, scoreText } from "@/lib/results/format";
import type { TimeShares as Shares } from "@/lib/results/types";
import { numeric, SavedTable, text } from "./parts";

export function TimeSharesView({
  shares,
  file,
}: {
  shares: readonly Shares[];
  file: ResultTable | undefined;
}): ReactNode {
  const hasSlider = shares.some(({ sliderMean }) => sliderMean !== null);
  return (
    <>
      <Figure chart={timeSharesChart(shares)} />
      <SavedTable<Shares>
        file={file}
        caption="Every clip starts unanswered, so shares are given of its whole time and of the time that had an answer."
        rows={shares}
        columns={[
          text("Condition", ({ stimulus }) => stimulus),
          numeric("Participants", ({ n }) => n),
          numeric("Good", ({ shares: { good } }) => finePercent(good)),
          numeric("Ok", ({ shares: { ok } }) => finePercent(ok)),
          numeric("Poor ± 95% interval", ({ shares: { poor }, poorCi95 }) =>
            scoreText({ mos: poor, ci95: poorCi95 }, finePercent),
          ),
          numeric("Unanswered", ({ shares: { unanswered } }) => finePercent(unanswered)),
          numeric("Good, of answered", ({ answered }) => finePercent(answered?.good)),
          numeric("Ok, of answered", ({ answered }) => finePercent(answered?.ok)),
          numeric("Poor, of answered", ({ answered }) => finePercent(answered?.poor)),
          ...(hasSlider ? [numeric<Shares>("Slider (0 to 100)", ({ sliderMean }) => figures(sliderMean))] : []),
        ]}
      />
    </>
  );
}
