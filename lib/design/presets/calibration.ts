import type { ProtocolInput } from "@/lib/protocol/schema";
import type { DriveRecipeInput } from "@/lib/replication/recipe";
import { onCircuit, QUALITY_SCALES, type Scheme } from "./circuit-clips";
import { family } from "./family";
import { BACKGROUND_QUESTIONS } from "./thresholds";

const SECONDS = 12;

const every = (intervalMs: number): Scheme => ({
  sender: { kind: "periodic", intervalMs },
  predictor: { kind: "first-order", predictHeading: true },
});

/** Each family brings on one artefact, and as little of the others as it can. The worst straying leaves the road. */
const FAMILIES: { name: string; unit: string; levels: number[]; scheme: (level: number) => Scheme }[] = [
  { name: "snaps", unit: "ms", levels: [200, 350, 600, 1000], scheme: every },
  {
    name: "freezes",
    unit: "share lost",
    levels: [0.06, 0.14, 0.24, 0.34],
    scheme: (loss) => ({
      ...every(100),
      network: { loss },
      blender: { kind: "interpolation", delayMs: 100, extrapolateMs: 0, smoothingMs: 40 },
    }),
  },
  {
    name: "rubber-banding",
    unit: "jitter",
    levels: [0.45, 0.6, 0.8, 1],
    scheme: (jitter) => ({
      ...every(300),
      network: { latencyMs: 100, jitter },
      predictor: { kind: "turn-accel", compensateLatency: false },
      blender: { kind: "offset-decay", decayMs: 50, smoothDistance: 100, snapDistance: 100 },
    }),
  },
  {
    name: "shiver",
    unit: "m",
    levels: [0.15, 0.4, 0.9, 1.8],
    scheme: (positionResolution) => ({
      ...every(60),
      packet: { positionResolution },
      blender: { kind: "offset-decay", decayMs: 60 },
    }),
  },
  {
    name: "wobble",
    unit: "rad",
    levels: [0.1, 0.2, 0.4, 0.8],
    scheme: (angleResolution) => ({ ...every(60), packet: { angleResolution }, blender: { kind: "offset-decay" } }),
  },
  {
    name: "bounce",
    unit: "m",
    levels: [0.04, 0.1, 0.25, 0.6],
    scheme: (hopHeight) => ({ ...every(60), blender: { kind: "jolted", hopHeight } }),
  },
  {
    name: "sliding",
    unit: "ms",
    levels: [500, 750, 1200, 2000],
    scheme: (rotationDecayMs) => ({
      ...every(60),
      predictor: { kind: "first-order", predictHeading: false },
      blender: { kind: "offset-decay", rotationDecayMs },
    }),
  },
  {
    name: "lag",
    unit: "ms",
    levels: [50, 100, 200, 400],
    scheme: (delayMs) => ({ ...every(40), blender: { kind: "interpolation", delayMs } }),
  },
  {
    name: "straying",
    unit: "ms",
    levels: [250, 500, 900, 1500],
    scheme: (intervalMs) => ({ ...every(intervalMs), blender: { kind: "pvb", blendMs: intervalMs } }),
  },
];

const clipOf = (scheme: Scheme, startFraction?: number, seed?: number): DriveRecipeInput => ({
  ...onCircuit(scheme, startFraction, seed),
  seconds: SECONDS,
});
const clipsOf = (scheme: Scheme): DriveRecipeInput[] => [clipOf(scheme, 0.1), clipOf(scheme, 0.55, 2)];

export const calibration: ProtocolInput = {
  view: { camera: { kind: "chase", distance: 26, height: 8 } },
  conditions: [
    ...FAMILIES.flatMap(({ name, levels, scheme }) => family(name, levels, (level) => clipsOf(scheme(level)), 1)),
    { name: "hidden benchmark", role: "hidden-benchmark", clips: clipsOf({}) },
  ],
  families: FAMILIES.map(({ name, unit }) => ({ name, unit })),
  repeats: 2,
  practice: [clipOf(every(800), 0.3, 3)],
  benchmark: { recipe: clipOf({}, 0.1), every: 12, beforePractice: true },
  scales: QUALITY_SCALES,
  questionnaires: { before: BACKGROUND_QUESTIONS },
};
