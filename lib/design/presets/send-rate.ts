import type { ProtocolInput } from "@/lib/protocol/schema";
import { onCircuit, QUALITY_SCALES, roundCircuit, type Scheme } from "./circuit-clips";
import { family } from "./family";
import { BACKGROUND_QUESTIONS } from "./thresholds";

const every = (intervalMs: number): Scheme => ({
  sender: { kind: "periodic", intervalMs },
  network: { latencyMs: 60, jitter: 0.2, loss: 0.02 },
  predictor: { kind: "first-order", predictHeading: true },
});

// Interpolating over a whole second would leave the car behind the camera. Following the turn is flawless at 50 ms.
const FAMILIES: { name: string; intervalsMs: number[]; scheme: (intervalMs: number) => Scheme }[] = [
  {
    name: "interpolated",
    intervalsMs: [50, 100, 200, 500],
    scheme: (intervalMs) => ({ ...every(intervalMs), blender: { kind: "interpolation", delayMs: intervalMs } }),
  },
  {
    name: "extrapolated",
    intervalsMs: [50, 100, 200, 500, 1000],
    scheme: (intervalMs) => ({ ...every(intervalMs), blender: { kind: "offset-decay" } }),
  },
  {
    name: "following the turn",
    intervalsMs: [100, 200, 500, 1000],
    scheme: (intervalMs) => ({
      ...every(intervalMs),
      predictor: { kind: "turn-accel" },
      blender: { kind: "pvb", blendMs: intervalMs },
    }),
  },
];

export const sendRate: ProtocolInput = {
  view: { camera: { kind: "chase", distance: 34, height: 10 } },
  conditions: [
    ...FAMILIES.flatMap(({ name, intervalsMs, scheme }) =>
      family(name, intervalsMs, (level) => roundCircuit(scheme(level))),
    ),
    { name: "hidden benchmark", role: "hidden-benchmark", clips: roundCircuit({}), clipsShown: 1 },
  ],
  families: FAMILIES.map(({ name }) => ({ name, unit: "ms" })),
  repeats: 2,
  practice: [onCircuit(every(700), 0.25, 3)],
  benchmark: { recipe: onCircuit({}), every: 10, beforePractice: true },
  scales: QUALITY_SCALES,
  questionnaires: { before: BACKGROUND_QUESTIONS },
};
