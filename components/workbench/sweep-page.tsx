"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { flushSync } from "react-dom";
import type { z } from "zod";
import { knownSchema } from "@/components/recipe/known-schema";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { counted } from "@/lib/analysis/wording";
import { itemAt } from "@/lib/arrays";
import { describeFaults, faultOf } from "@/lib/plain-words";
import { isUndisturbed } from "@/lib/replication/benchmark";
import type { SweepPoint } from "@/lib/replication/sweep";
import { countRuns, type SweepInput, sweepSchemaOf } from "@/lib/replication/sweep-plan";
import { AddFamily } from "./add-family";
import { type Bench, LETTERS, labelOf, withRecipe } from "./bench";
import { CommandFile } from "./command-file";
import { useWorkbench } from "./context";
import { WithSettings } from "./settings";
import { ChartWithLog, SweepChart } from "./sweep-chart";
import { SweepForm } from "./sweep-form";
import { axesOf, isSwept, sweepKey, sweepOf } from "./sweep-of";
import { EqualErrorTable, PointsTable } from "./sweep-tables";
import { TaskStatus } from "./task-status";
import { useDriveFile } from "./use-drive-file";

function describeFault({ families }: SweepInput, issue: z.core.$ZodIssue): string {
  const [top, index, ...inner] = issue.path;
  if (families.length === 0) return "include a replica that is neither the benchmark nor a log.";
  // The schema's own message offers a path, which only the command line takes.
  if (issue.path.at(-1) === "asset") return `choose a file for the ${String(issue.path.at(-2))}.`;
  const family = top === "families" ? families[Number(index)] : undefined;
  const path = family ? (inner[0] === "change" ? inner.slice(1) : []) : issue.path.slice(1);
  const fault = describeFaults({ faults: [faultOf({ ...issue, path })] });
  return family ? `${family.name}: ${fault}` : fault;
}

function atPoint(bench: Bench, { family, recipe }: SweepPoint): Bench {
  const selected = LETTERS.indexOf(family.charAt(0));
  // Suggested values follow the recipe, so they are written down before it changes.
  const replicas = bench.replicas.map((replica) => ({ ...replica, vary: axesOf(replica) }));
  return withRecipe({ ...bench, replicas, selected }, selected, recipe);
}

export function SweepPage(): ReactNode {
  const { bench, setBench, hasFaults, sweeping } = useWorkbench();
  const router = useRouter();
  const [showingFile, setShowingFile] = useState(false);
  const [adding, setAdding] = useState(false);
  const file = sweepOf(bench);
  const { data: sweep, error } = sweepSchemaOf(knownSchema({}).schema).safeParse(file);
  const { finished, progress } = sweeping;
  const upToDate = finished && sweep && sweepKey(finished.input) === sweepKey(sweep);
  const driveFile = useDriveFile(itemAt(bench.replicas, 0).recipe);
  const unswept = bench.replicas.flatMap((replica, index) =>
    replica.shown && !isSwept(replica) ? [{ index, label: labelOf(replica, index), recipe: replica.recipe }] : [],
  );
  const logged = unswept.find(({ recipe }) => !isUndisturbed(recipe));
  const watch = (point: SweepPoint): void => {
    // The address must be written before the navigation starts.
    flushSync(() => setBench(atPoint(bench, point)));
    router.push("/admin/workbench");
  };
  const actions = (
    <>
      <Button disabled={!sweep || hasFaults} onClick={() => setShowingFile(true)}>
        Command line
      </Button>
      <Button
        variant="primary"
        disabled={!sweep || hasFaults || progress !== null}
        onClick={() => sweep && sweeping.start(sweep)}
      >
        Run sweep
      </Button>
    </>
  );
  return (
    <WithSettings extra={{ label: "Sweep", content: <SweepForm />, first: true }}>
      <Card
        title={sweep ? `${counted(countRuns(sweep), "run")} on ${driveFile.describe("drive")}` : "Sweep"}
        description={
          file.recipe.scenario
            ? "Runs the scenario at every value, once for each seed, to show how each way of coping holds up."
            : "Runs each replica at every value, to show what each scheme's accuracy costs in bandwidth, and which settings of two schemes err alike."
        }
        actions={actions}
      >
        {error && <Notice tone="warning">This cannot run yet: {describeFault(file, itemAt(error.issues, 0))}</Notice>}
        {sweep &&
          unswept.map((replica) => (
            <p key={replica.label} className="text-muted text-sm">
              “{replica.label}” has no settings to sweep
              {replica === logged ? ", so the chart shows it as a level line." : ", and is left out."}
            </p>
          ))}
        <TaskStatus {...sweeping} />
        {finished && !upToDate && !progress && (
          <Notice tone="warning">The settings have changed since the results below. Run the sweep again.</Notice>
        )}
      </Card>
      {finished && (
        <>
          {logged && upToDate ? (
            <ChartWithLog result={finished.result} seeds={finished.input.seeds} logged={logged} />
          ) : (
            <SweepChart result={finished.result} seeds={finished.input.seeds} />
          )}
          {!finished.input.recipe.scenario && <EqualErrorTable result={finished.result} />}
          <PointsTable result={finished.result} onWatch={upToDate ? watch : null} onAdd={() => setAdding(true)} />
          {adding && <AddFamily points={finished.result.points} onClose={() => setAdding(false)} />}
        </>
      )}
      {showingFile && (
        <Dialog title="The same sweep from the command line" onClose={() => setShowingFile(false)}>
          <CommandFile command="sweep" name="sweep.json" value={file} />
        </Dialog>
      )}
    </WithSettings>
  );
}
