import type { ReactNode } from "react";
import { PlotFigure } from "@/components/charts/figure";
import { MUTED } from "@/components/charts/palette";
import { analysisTables } from "@/lib/analysis/result-tables";
import type { PairedDifference, StimulusResult } from "@/lib/analysis/types";
import { groupBy } from "@/lib/arrays";
import { rowsOf } from "./forest";
import { decimals, middleName, NOTHING, probability, scoreSpan, scoreText, shareText } from "./format";
import { GroupDifferences } from "./group-differences";
import { named, numeric, SavedTable, SideBySide, text } from "./parts";
import { familyLook, ratingAxis, type ScaleView } from "./view";

type Row = StimulusResult & { stimulus: string };

const MOST_ROWS_DRAWN = 80;

function ScoresFigure({ view, rows }: { view: ScaleView; rows: readonly Row[] }): ReactNode {
  const drawn = rows.slice(0, MOST_ROWS_DRAWN);
  const series = [...groupBy(drawn, ({ family }) => family)].map(([family, own]) => ({
    ...(family === null ? { colour: MUTED } : familyLook(view, family)),
    points: own.map((row) => ({
      x: row.mos,
      y: -drawn.indexOf(row),
      xSpan: scoreSpan(row),
      title: `${row.stimulus}: ${scoreText(row)}`,
    })),
  }));
  const cut = rows.length > drawn.length ? ` Only the first ${drawn.length} of ${rows.length} are drawn.` : "";
  return (
    <PlotFigure
      name={`${view.id}-scores`}
      title={`${view.name} in each condition`}
      caption={`Means of participants' means, with 95% intervals.${cut}`}
      plot={{ x: ratingAxis(view), ...rowsOf(drawn.map(({ stimulus }) => stimulus)), series }}
    />
  );
}

export function Scores({ view }: { view: ScaleView }): ReactNode {
  const { stimuli, differences, method } = view.results;
  const tables = analysisTables(view.results);
  const rows = Object.entries(stimuli).map(([stimulus, result]): Row => ({ stimulus, ...result }));
  const name = text<Row>("Condition", ({ stimulus }) => stimulus);
  return (
    <>
      <ScoresFigure view={view} rows={rows} />
      <SavedTable<Row>
        of={view.id}
        file={named(tables, "scores")}
        caption="In points of the scale. A recovered score allows for each rater's bias and inconsistency (ITU-T P.910, Annex E). Announced benchmarks and attention clips get a mean and enter nothing else. Where other figures are missing, the page on raters says why."
        rows={rows}
        columns={[
          name,
          text("Nearest label", ({ label }) => label ?? NOTHING),
          numeric("Participants", ({ n }) => n),
          numeric("Mean ± 95% interval", (row) => scoreText(row)),
          numeric("Standard deviation", ({ sd }) => decimals(sd)),
          numeric("Recovered score", ({ recovered }) => decimals(recovered)),
        ]}
      />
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
