import type { ProtocolInput } from "@/lib/protocol/schema";
import type { DriveRecipeInput } from "@/lib/replication/recipe";
import { CIRCUIT_SCALES, onCircuit, roundCircuit } from "./circuit-clips";
import { family } from "./family";
import { BACKGROUND_QUESTIONS } from "./thresholds";

type Blender = DriveRecipeInput["blender"];

// The thesis's shortest and longest, and two beyond. Its 300 ms differs from 100 ms by only centimetres here.
const INTERVALS_MS = [100, 500, 1000, 1500];

const BLENDERS: Record<string, (intervalMs: number) => Blender> = {
  snap: () => ({ kind: "snap" }),
  "linear, lag 400 ms": () => ({ kind: "linear", lagMs: 400 }),
  // The thesis compares path tracking only with a linear blender of twice its lag. This one has the same.
  "linear, lag 200 ms": () => ({ kind: "linear", lagMs: 200 }),
  "path tracking": () => ({ kind: "path-tracking", lateralGain: 80, headingGain: 20, lagMs: 200 }),
  "projective velocity": (intervalMs) => ({ kind: "pvb", blendMs: intervalMs }),
};

function scheme(intervalMs: number, blender: Blender): Omit<DriveRecipeInput, "drive"> {
  return { sender: { kind: "periodic", intervalMs }, predictor: { kind: "rotating" }, blender };
}

export const blenders: ProtocolInput = {
  view: { camera: { kind: "chase", distance: 32, height: 10 } },
  conditions: Object.entries(BLENDERS).flatMap(([name, blenderAt]) =>
    family(name, INTERVALS_MS, (level) => roundCircuit(scheme(level, blenderAt(level))), 1),
  ),
  families: Object.keys(BLENDERS).map((name) => ({ name, unit: "ms" })),
  repeats: 2,
  practice: [onCircuit(scheme(700, { kind: "snap" }), 0.25, 3)],
  benchmark: { recipe: onCircuit({}), every: 4, beforePractice: true },
  scales: CIRCUIT_SCALES,
  questionnaires: { before: BACKGROUND_QUESTIONS },
};
