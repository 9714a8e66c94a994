"use client";

import { type ReactNode, useMemo } from "react";
import { carColour } from "@/components/scene/car-colours";
import { ClipViewer } from "@/components/scene/clip-viewer";
import type { Timeline } from "@/lib/browser/playback-timeline";
import { composeClip } from "@/lib/clip/compose";
import type { View } from "@/lib/clip/view";
import type { Run, RunCar } from "@/lib/replication/run";

interface ShownCar extends RunCar {
  label: string;
  colour: string;
}

/** Cars to be drawn together. Replicas of one drive have one true car between them. */
export interface ViewedRuns extends Pick<Run, "stepSeconds" | "world" | "staging" | "zones"> {
  cars: ShownCar[];
  /** What the clip does not show: true cars, and what a remote driver believes. Several may share a label. */
  ghosts: { label: string; motion: RunCar["truth"] }[];
}

export function showRun(run: Run, replicaLabel = "Replica"): ViewedRuns {
  const ghosts = run.cars.flatMap(({ name, truth, believed, errors }) => {
    if (believed) return { label: "As its driver is shown it", motion: believed };
    if (!name) return { label: "True car", motion: truth };
    // A quarry errs only in what its chasers are told, which the zones show.
    return !run.zones && errors.some((error) => error > 0)
      ? { label: `${name}, where it truly is`, motion: truth }
      : [];
  });
  const cars = run.cars.map((car, index) => ({ ...car, label: car.name ?? replicaLabel, colour: carColour(index) }));
  return {
    ...run,
    cars,
    ghosts: ghosts.length > 1 ? ghosts.map((ghost) => ({ ...ghost, label: "True cars" })) : ghosts,
  };
}

interface RunsViewerProps {
  shown: ViewedRuns;
  view: View;
  timeline?: Timeline;
  /** For a comparison, gives each of the things compared alone. */
  sideBySide?: () => (ViewedRuns & { title: string })[];
}

/** Keep `shown` stable between renders. */
export function RunsViewer({ shown, view, timeline, sideBySide }: RunsViewerProps): ReactNode {
  const viewJson = JSON.stringify(view);
  const clip = useMemo(() => composeClip(shown, JSON.parse(viewJson)), [shown, viewJson]);
  return (
    <ClipViewer
      clip={clip}
      cars={shown.cars}
      ghosts={shown.ghosts}
      zones={shown.zones}
      timeline={timeline}
      sideBySide={() => sideBySide?.().map((runs) => ({ ...runs, clip: composeClip(runs, view) })) ?? []}
    />
  );
}
