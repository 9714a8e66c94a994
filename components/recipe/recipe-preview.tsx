"use client";

import { type ReactNode, useMemo } from "react";
import { Notice } from "@/components/ui/notice";
import { useRuns } from "@/lib/browser/simulation-hooks";
import type { View } from "@/lib/clip/view";
import { type RecipeInput, recipeSchema } from "@/lib/replication/recipe";
import { leadingMeasures } from "@/lib/replication/scenarios";
import { formatMeasure } from "./measures";
import { RunsViewer, showRun } from "./runs-viewer";
import { silenceWarning } from "./silence";

export function Simulating(): ReactNode {
  return (
    <div role="status" className="grid aspect-video animate-pulse place-items-center rounded-lg bg-line text-sm">
      Simulating…
    </div>
  );
}

/** Simulates a recipe in a worker, and shows its clip with the true car and the leading measures. */
export function RecipePreview({ recipe, view }: { recipe: RecipeInput; view: View }): ReactNode {
  const { outcomes, recipes, pending } = useRuns([recipe]);
  const { run, error } = outcomes[0] ?? {};
  const shown = useMemo(() => run && showRun(run), [run]);
  if (error) return <Notice tone="warning">This recipe cannot be shown: {error}</Notice>;
  if (!run || !shown) return <Simulating />;
  const measures = leadingMeasures(recipes.map((recipe) => ({ recipe, measures: run.measures })));
  const simulated = recipeSchema.safeParse(recipes[0]).data;
  const silence = simulated && silenceWarning("This recipe", simulated, run);
  return (
    <div aria-busy={pending} className="space-y-3">
      {silence && <Notice tone="warning">{silence}</Notice>}
      <RunsViewer shown={shown} view={view} />
      <dl className="grid grid-cols-[repeat(auto-fit,minmax(6.5rem,1fr))] gap-3 border-line border-t pt-3">
        {measures.map(({ key, label, unit, description }) => (
          <div key={key} title={description}>
            <dt className="text-muted text-xs">{label}</dt>
            <dd className="font-medium text-sm tabular-nums">
              {formatMeasure(run.measures[key])}{" "}
              <span className="font-normal text-muted">{typeof run.measures[key] === "number" && unit}</span>
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
