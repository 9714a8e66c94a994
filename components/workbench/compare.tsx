"use client";

import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { Simulating } from "@/components/recipe/recipe-preview";
import { RunsViewer, showRun, type ViewedRuns } from "@/components/recipe/runs-viewer";
import { silenceWarning } from "@/components/recipe/silence";
import { ViewForm } from "@/components/recipe/view-form";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { groupBy, itemAt } from "@/lib/arrays";
import { useRuns } from "@/lib/browser/simulation-hooks";
import { seriesLook } from "@/lib/figures/palette";
import { showsReplicas } from "@/lib/replication/scenarios";
import { ArtefactsTable } from "./artefacts-table";
import { type Bench, labelOf } from "./bench";
import { useWorkbench } from "./context";
import { ErrorChart } from "./error-chart";
import { type Compared, MeasuresTable } from "./measures-table";
import { PathsFigure } from "./paths-figure";
import { WithSettings } from "./settings";

const RUN_UP_SECONDS = 1;

const showing = (compared: Compared[], selected: number): Compared =>
  compared.find(({ index }) => index === selected) ?? itemAt(compared, 0);

/** Replicas of one drive are laid over each other. A scenario, or a log of several cars, is shown alone. */
function arrange(compared: Compared[], alone: number | null): ViewedRuns {
  if (alone !== null) return showRun(showing(compared, alone).run);
  const cars = compared.flatMap(({ run, label, index }) =>
    run.cars.map((car) => ({ ...car, label, colour: seriesLook(index).colour })),
  );
  return { ...showRun(itemAt(compared, 0).run), cars };
}

interface Comparison {
  /** The included replicas that could be simulated, if any. */
  compared: Compared[] | null;
  /** Why the other included ones could not. */
  failures: string[];
  pending: boolean;
}

function useCompared({ replicas }: Bench): Comparison {
  const { outcomes, recipes, pending } = useRuns(replicas.map(({ recipe }) => recipe));
  const included = replicas.flatMap(({ name, shown }, index) => (shown ? [{ name, index }] : []));
  // Labels wait for the runs, so that a result never stands under a newer recipe's name.
  const [settled, setSettled] = useState("[]");
  if (!pending && settled !== JSON.stringify(included)) setSettled(JSON.stringify(included));
  const comparison = useMemo(() => {
    const entries = (JSON.parse(settled) as typeof included).flatMap(({ name, index }) => {
      const [outcome, recipe] = [outcomes[index], recipes[index]];
      return outcome && recipe ? [{ ...outcome, recipe, index, label: labelOf({ name, recipe }, index) }] : [];
    });
    const compared = entries.flatMap(({ run, ...rest }) => (run ? [{ run, ...rest }] : []));
    const failed = entries.filter(({ run }) => !run);
    const failures = [...groupBy(failed, ({ error }) => error)].map(([error, alike]) => {
      const subject = alike.length === entries.length ? "This" : alike.map(({ label }) => `“${label}”`).join(" and ");
      return `${subject} cannot be simulated yet: ${error}`;
    });
    return { compared: compared.length > 0 ? compared : null, failures };
  }, [outcomes, recipes, settled]);
  return { ...comparison, pending };
}

export function Compare(): ReactNode {
  const { bench, setBench, timeline } = useWorkbench();
  const { compared, pending, failures } = useCompared(bench);
  const alone = compared?.every(({ recipe, run }) => !recipe.scenario && run.cars.length === 1) ? null : bench.selected;
  const shown = useMemo(() => compared && arrange(compared, alone), [compared, alone]);
  useEffect(() => {
    timeline.set({ playing: !matchMedia("(prefers-reduced-motion: reduce)").matches });
  }, [timeline]);

  const scene = useRef<HTMLDivElement>(null);
  const watch = (selected: number, seconds: number): void => {
    if (alone !== null) setBench({ ...bench, selected });
    timeline.set({ seconds: Math.max(0, seconds - RUN_UP_SECONDS), playing: true });
    scene.current?.scrollIntoView();
  };

  const silences = (compared ?? []).flatMap(
    ({ label, recipe, run }) => silenceWarning(`“${label}”`, recipe, run) ?? [],
  );
  const camera = <ViewForm value={bench.view} onChange={(view) => setBench({ ...bench, view })} />;
  return (
    <WithSettings extra={{ label: "Camera", content: camera }}>
      {[...failures, ...silences].map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
      {failures.length === 0 && !shown && <Simulating />}
      {compared && shown && (
        <div
          ref={scene}
          aria-busy={pending}
          className="space-y-5 transition-opacity aria-busy:opacity-60 aria-busy:delay-300 [&_th]:max-w-24 sm:[&_th]:max-w-40"
        >
          <Card>
            {alone !== null && compared.length > 1 && (
              <p className="flex flex-wrap justify-between gap-x-4 text-sm">
                <span className="min-w-0 font-semibold">{showing(compared, alone).label}</span>{" "}
                <span className="text-muted">Choose another in the list to watch it.</span>
              </p>
            )}
            <RunsViewer
              shown={shown}
              view={bench.view}
              timeline={timeline}
              sideBySide={() => compared.map((one) => ({ ...arrange([one], alone), title: one.label }))}
            />
          </Card>
          {!shown.zones && <ErrorChart shown={shown} timeline={timeline} />}
          <PathsFigure shown={shown} timeline={timeline} carLength={shown.staging?.carLength ?? bench.view.carLength} />
          <MeasuresTable compared={compared} />
          {compared.every(({ recipe }) => showsReplicas(recipe)) && (
            <ArtefactsTable compared={compared} view={bench.view} onWatch={watch} />
          )}
        </div>
      )}
    </WithSettings>
  );
}
