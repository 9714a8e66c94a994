import type { ReactNode } from "react";
import { Figure } from "@/components/charts/figure";
import { Notice } from "@/components/ui/notice";
import type { Chart } from "@/lib/figures/chart";
import { NoteList } from "../parts";
import { AnovaTable, ComparisonTables, EstimateTables, RankTable, RatioTestTable, type RunProps } from "./run-tables";

/** `chart` is the interaction plot. */
export function RunResults({ variable, run, chart }: RunProps & { chart: Chart | null }): ReactNode {
  const { untested, caveats, marginalMeans, ordinal, logistic } = run.inference;
  const tables = { variable, run };
  const mixed = ordinal ?? logistic;
  return (
    <>
      {untested.length > 0 && (
        <Notice tone="warning">
          {[...new Set(untested.map(({ sentence }) => sentence))].map((sentence) => (
            <p key={sentence}>{sentence}</p>
          ))}
        </Notice>
      )}
      <NoteList notes={caveats} />
      <AnovaTable {...tables} />
      <Figure chart={chart} />
      <ComparisonTables {...tables} />
      <RatioTestTable {...tables} />
      <RankTable {...tables} />
      {(marginalMeans.length > 0 || mixed) && (
        <details className="space-y-5">
          <summary className="cursor-pointer font-medium text-accent text-sm">
            {marginalMeans.length === 0 ? "Coefficients" : mixed ? "Marginal means and coefficients" : "Marginal means"}
          </summary>
          <EstimateTables {...tables} />
        </details>
      )}
    </>
  );
}
