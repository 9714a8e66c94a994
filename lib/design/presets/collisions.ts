import type { ProtocolInput } from "@/lib/protocol/schema";
import type { DriveRecipeInput } from "@/lib/replication/recipe";
import { withAccuracyQuestion } from "./accuracy";
import { family } from "./family";
import { BACKGROUND_QUESTIONS } from "./thresholds";

type Scheme = Omit<DriveRecipeInput, "drive">;

const INTERVALS_MS = [100, 250, 500];
const SEEDS = [1, 2, 3];

// All but the thesis's baseline correct within 100 ms, so that raters compare the collision and not the lag.
const BLENDERS: Record<string, DriveRecipeInput["blender"]> = {
  "ignore the obstacle": { kind: "linear", lagMs: 100 },
  "local physics, lag 400 ms": { kind: "local-physics", lagMs: 400 },
  "local physics, lag 100 ms": { kind: "local-physics", lagMs: 100 },
  "hand over to physics": { kind: "hand-over" },
  "collision networks": { kind: "collision-network" },
};

function crash(scheme: Scheme, seed: number): DriveRecipeInput {
  return { ...scheme, seconds: 5, seed, drive: { kind: "collision", impactSeconds: 2, mostSpeed: 18 } };
}

function scheme(intervalMs: number, blender: DriveRecipeInput["blender"]): Scheme {
  return { sender: { kind: "periodic", intervalMs }, predictor: { kind: "neural" }, blender };
}

export const collisions: ProtocolInput = {
  view: { camera: { kind: "fixed" } },
  conditions: Object.entries(BLENDERS).flatMap(([name, blender]) =>
    family(name, INTERVALS_MS, (level) => SEEDS.map((seed) => crash(scheme(level, blender), seed))),
  ),
  families: Object.keys(BLENDERS).map((name) => ({ name, unit: "ms" })),
  repeats: 2,
  practice: [crash(scheme(500, { kind: "snap" }), 4)],
  benchmark: { recipe: crash({}, 5), every: 5, beforePractice: true },
  // Each seed is another crash.
  scales: withAccuracyQuestion("How closely did the car move as a real one would in that crash?"),
  questionnaires: { before: BACKGROUND_QUESTIONS },
};
