import type { ReactNode } from "react";
import { Figure } from "@/components/charts/figure";
import { Notice } from "@/components/ui/notice";
import type { Scale } from "@/lib/protocol/scales";
import { runChart } from "@/lib/results/figures/tests";
import type { TestedVariable, TestRun } from "@/lib/results/inference/types";
import { NoteList } from "../parts";
import { AnovaTable, ComparisonTables, EstimateTables, RankTable, RatioTestTable } from "./run-tables";

interface RunResultsProps {
  variable: TestedVariable;
  run: TestRun;
  scales: readonly Scale[];
}

export function RunResults({ variable, run, scales }: RunResultsProps): ReactNode {
  const { untested, caveats, marginalMeans, ordinal, logistic } = run.inference;
  const tables = { of: variable.id, run };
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
      <Figure chart={runChart(variable, run, scales)} />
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
