import type { ProtocolInput } from "@/lib/protocol/schema";
import type { DriveRecipeInput } from "@/lib/replication/recipe";
import { CIRCUIT_SCALES, onCircuit, roundCircuit } from "./circuit-clips";
import { family } from "./family";
import { BACKGROUND_QUESTIONS } from "./thresholds";

function scheme(kind: "spatial" | "time-space", threshold: number): Omit<DriveRecipeInput, "drive"> {
  return {
    // Without a heartbeat, a packet lost before a straight would stay uncorrected.
    sender: { kind, threshold, heartbeatMs: 1000 },
    network: { latencyMs: 60, jitter: 0.2, loss: 0.02 },
    predictor: { kind: "first-order", compensateLatency: true },
    blender: { kind: "pvb", blendMs: 200 },
  };
}

export const shippingGame: ProtocolInput = {
  view: { camera: { kind: "driver" } },
  conditions: [
    ...family("spatial", [0.1, 0.25, 0.5, 1, 2], (level) => roundCircuit(scheme("spatial", level))),
    // These send about as often as the spatial levels do.
    ...family("time-space", [0.005, 0.02, 0.06, 0.16, 0.45], (level) => roundCircuit(scheme("time-space", level))),
    { name: "hidden benchmark", role: "hidden-benchmark", clips: roundCircuit({}) },
  ],
  families: [
    { name: "spatial", unit: "m" },
    { name: "time-space", unit: "m·s" },
  ],
  repeats: 2,
  practice: [onCircuit(scheme("spatial", 1.5), 0.25, 3)],
  benchmark: { recipe: onCircuit({}), every: 4, beforePractice: true },
  scales: CIRCUIT_SCALES,
  questionnaires: { before: BACKGROUND_QUESTIONS },
};
