import { printTable } from "@/cli/print";
import { itemAt } from "@/lib/arrays";
import type { Pose } from "@/lib/clip/clip";
import { distanceBetween, turnBetween } from "@/lib/clip/geometry";
import { type DriveRecipeInput, driveRecipeSchema } from "@/lib/replication/recipe";
import { loadScheme } from "@/lib/replication/stepping/scheme";
import { type Panel, writePlot } from "../support/plot";
import { percentile, verdict } from "../support/verdict";
import { mapValues, mean, noFiles, STEP_HZ, unseenDrives } from "./common";

const COLLISIONS = 100;
/** A multiple of every interval, so that a packet leaves just before the impact and the next a whole interval after. */
const IMPACT_SECONDS = 1;
const SECONDS_AFTER = 2.5;
const RECIPE: DriveRecipeInput = {
  seconds: IMPACT_SECONDS + SECONDS_AFTER,
  leadInSeconds: 2,
  drive: { kind: "collision", impactSeconds: IMPACT_SECONDS },
};
const STEPS = Array.from({ length: SECONDS_AFTER * STEP_HZ + 1 }, (_, index) => IMPACT_SECONDS * STEP_HZ + index);

const BASELINE = "local-physics, lag 400 ms";
const LEARNED = "collision-network";
const predictor = { kind: "rotating" } as const;
const SCHEMES: Record<string, Partial<DriveRecipeInput>> = {
  "ignored (linear, lag 400 ms)": { predictor, blender: { kind: "linear", lagMs: 400 } },
  [BASELINE]: { predictor, blender: { kind: "local-physics", lagMs: 400 } },
  "local-physics, lag 100 ms": { predictor, blender: { kind: "local-physics", lagMs: 100 } },
  "local-physics, no lag": { predictor, blender: { kind: "local-physics", lagMs: 0 } },
  [LEARNED]: { predictor: { kind: "neural" }, blender: { kind: "collision-network" } },
  "hand-over": { predictor, blender: { kind: "hand-over" } },
};

const degreesBetween = (first: Pose, second: Pose): number =>
  (Math.abs(turnBetween(first.heading, second.heading)) * 180) / Math.PI;
const top = (values: number[]): number => percentile(values, 0.95);
const MEASURES = {
  "mean (m)": { error: distanceBetween, summary: mean },
  "95th percentile (m)": { error: distanceBetween, summary: top },
  "mean rotation (°)": { error: degreesBetween, summary: mean },
  "95th percentile rotation (°)": { error: degreesBetween, summary: top },
};

export async function compareCollisionSchemes(): Promise<void> {
  const drives = await unseenDrives(RECIPE, COLLISIONS);
  const panels: Panel[][] = [];
  for (const intervalMs of [100, 250, 500]) {
    const shown: Record<string, Pose[][]> = {};
    for (const [name, parts] of Object.entries(SCHEMES)) {
      const recipe = driveRecipeSchema.parse({ ...RECIPE, ...parts, sender: { kind: "periodic", intervalMs } });
      const scheme = await loadScheme(recipe, noFiles);
      shown[name] = await Promise.all(drives.map(async (drive) => (await scheme(drive, 1)).replica.poses));
    }
    const curves = Object.entries(MEASURES).map(([measure, { error, summary }]) => ({
      title: `Every ${intervalMs} ms: ${measure}`,
      lines: mapValues(shown, (runs) =>
        STEPS.map((step) =>
          summary(drives.map(({ states }, run) => error(itemAt(states, step), itemAt(itemAt(runs, run), step)))),
        ),
      ),
    }));
    panels.push(curves);
    const peaksOf = (name: string) => curves.map(({ lines }) => Math.max(...(lines[name] ?? [])));
    printTable([
      [`Peak error, a packet every ${intervalMs} ms`, ...Object.keys(MEASURES)],
      ...Object.keys(SCHEMES).map((name) => [name, ...peaksOf(name).map((peak) => peak.toFixed(2))]),
    ]);
    if (intervalMs === 100) continue;
    const shares = [0, 1].map((measure) => itemAt(peaksOf(LEARNED), measure) / itemAt(peaksOf(BASELINE), measure));
    const figure = `peak mean and 95th percentile are ${shares.map((share) => share.toFixed(2)).join(" and ")}`;
    verdict(`${figure} of the baseline's`, "below 1", Math.max(...shares) < 1);
  }
  const times = STEPS.map((step) => step / STEP_HZ - IMPACT_SECONDS);
  const byMeasure = [0, 1, 2].flatMap((measure) => panels.map((curves) => itemAt(curves, measure)));
  writePlot("learned-collisions", "Error after a collision", "Time since the impact (s)", times, byMeasure);
}
