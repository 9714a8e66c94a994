import { printTable } from "@/cli/print";
import { itemAt } from "@/lib/arrays";
import type { Pose } from "@/lib/clip/clip";
import { distanceBetween } from "@/lib/clip/geometry";
import { loadBlenderModel, neuralBlender } from "@/lib/replication/blenders/neural";
import type { TrueDrive } from "@/lib/replication/drives/drive";
import { needsRecovery, networkPlanner, withRecovery } from "@/lib/replication/learned/blending";
import { followingPlans } from "@/lib/replication/learned/plans";
import { FORMULAS } from "@/lib/replication/learned/prediction-error";
import { type DriveRecipeInput, driveRecipeSchema } from "@/lib/replication/recipe";
import { createPredictingReceiver } from "@/lib/replication/stepping/receive";
import { loadScheme } from "@/lib/replication/stepping/scheme";
import { writePlot } from "../support/plot";
import { verdict } from "../support/verdict";
import { mapValues, mean, noFiles, STEP_HZ } from "./common";

const INTERVAL_STEPS = 25;
const WINDOW_SECONDS = 5;
const BLENDERS: Record<string, DriveRecipeInput["blender"]> = {
  "neural, without recovery": { kind: "neural", recovery: false },
  neural: { kind: "neural" },
  optimal: { kind: "optimal" },
  "pvb 500 ms": { kind: "pvb", blendMs: 500 },
  "linear 400 ms": { kind: "linear" },
};

/** Runs the neural blender's own planner, to count the steps at which the plan in force is a recovery. */
async function recoveryShare(drives: TrueDrive[]): Promise<number> {
  const settings = neuralBlender.schema.parse({ kind: "neural" });
  const [model, predict] = [await loadBlenderModel(settings, noFiles), FORMULAS.rotating];
  if (!predict) throw new Error("The blender has no predictor.");
  const planner = networkPlanner(model.network);
  const recovering: number[] = [];
  for (const { states } of drives) {
    let inRecovery = false;
    const blend = followingPlans(
      (problem) => {
        inRecovery = needsRecovery(problem, planner(problem), settings.recoveryDistance);
        return withRecovery(planner, settings.recoveryDistance)(problem);
      },
      { stepSeconds: 1 / STEP_HZ },
    );
    const receiver = createPredictingReceiver({
      predict,
      compensateLatency: true,
      createBlend: () => (view) => {
        recovering.push(Number(inRecovery));
        return blend(view);
      },
    });
    for (const [step, state] of states.entries()) {
      const time = step / STEP_HZ;
      if (step % INTERVAL_STEPS === 0) receiver.receive({ sentAt: time, arrivedAt: time, state });
      receiver.step(time);
    }
  }
  return mean(recovering);
}

function accelerations(poses: Pose[]): number[] {
  return poses.slice(2).map(({ x, y }, step) => {
    const [before, here] = [itemAt(poses, step), itemAt(poses, step + 1)];
    return Math.hypot(x - 2 * here.x + before.x, y - 2 * here.y + before.y) * STEP_HZ ** 2;
  });
}

const largest = (values: number[]): number => values.reduce((most, value) => Math.max(most, value));
const rootMeanSquare = (values: number[]): number => Math.sqrt(mean(values.map((value) => value ** 2)));

export async function compareBlenders(drives: TrueDrive[]): Promise<void> {
  const results: Record<string, { errors: number[][]; accelerations: number[][] }> = {};
  for (const [name, blender] of Object.entries(BLENDERS)) {
    const sender = { kind: "periodic", intervalMs: (1000 * INTERVAL_STEPS) / STEP_HZ };
    const recipe = driveRecipeSchema.parse({
      drive: { kind: "random-keys" },
      sender,
      predictor: { kind: "rotating" },
      blender,
    });
    const scheme = await loadScheme(recipe, noFiles);
    const runs = await Promise.all(
      drives.map(async (drive) => ({ truth: drive.states, poses: (await scheme(drive, 1)).replica.poses })),
    );
    results[name] = {
      errors: runs.map(({ truth, poses }) => poses.map((pose, step) => distanceBetween(pose, itemAt(truth, step)))),
      accelerations: runs.map(({ poses }) => accelerations(poses)),
    };
  }
  printTable([
    ["A packet every 500 ms", "Mean error (m)", "Largest (m)", "RMS acceleration (m/s²)"],
    ...Object.entries(results).map(([name, run]) => [
      name,
      ...[mean(run.errors.flat()), largest(run.errors.flat())].map((error) => error.toFixed(3)),
      rootMeanSquare(run.accelerations.flat()).toFixed(1),
    ]),
  ]);
  const [furthest, share] = [largest(results.neural?.errors.flat() ?? []), await recoveryShare(drives)];
  verdict(`the neural blender strays at most ${furthest.toFixed(2)} m`, "5 m", furthest < 5);
  verdict(`recovery steers ${(100 * share).toFixed(2)}% of the steps`, "under 10%", share < 0.1);
  const windows = (itemAt(drives, 0).states.length - 1) / STEP_HZ / WINDOW_SECONDS;
  const ends = Array.from({ length: windows }, (_, index) => (index + 1) * WINDOW_SECONDS);
  const { "linear 400 ms": _lagging, ...plotted } = results;
  const byWindow = (measure: "errors" | "accelerations", summary: (values: number[]) => number) =>
    mapValues(plotted, (run) =>
      ends.map((end) =>
        summary(run[measure].flatMap((all) => all.slice((end - WINDOW_SECONDS) * STEP_HZ, end * STEP_HZ))),
      ),
    );
  writePlot("learned-blending", "Blenders through 200 s", "Time (s)", ends, [
    { title: "Mean error (m)", lines: byWindow("errors", mean) },
    { title: "Largest error (m)", lines: byWindow("errors", largest) },
    { title: "RMS acceleration (m/s²)", lines: byWindow("accelerations", rootMeanSquare) },
  ]);
}
