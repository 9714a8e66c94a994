import { PAPER_VIEW } from "@/lib/clip/view";
import type { ProtocolInput } from "@/lib/protocol/schema";
import type { RecipeInput } from "@/lib/replication/recipe";
import { family } from "./family";
import { BACKGROUND_QUESTIONS, paperClip, STARTS, TRACK } from "./thresholds";

// Each list ends at the paper's lowest or second-lowest level, which ties the two studies together.
const RULES = [
  { kind: "spatial", unit: "m", levels: [0.5, 1, 2, 4, 6] },
  { kind: "time-space", unit: "m·s", levels: [0.05, 0.15, 0.4, 1, 2] },
] as const;

const FAMILIES = RULES.flatMap((rule) =>
  [false, true].map((compensateLatency) => ({
    ...rule,
    compensateLatency,
    name: `${rule.kind}, ${compensateLatency ? "compensated" : "uncompensated"}`,
  })),
);

const trueDrives: RecipeInput[] = STARTS.map(({ seed, startFraction }) => ({
  seed,
  drive: { ...TRACK, startFraction },
}));

/** A packet at every step, all equally late: the car trails its true place and never jumps. */
const latencyAlone: RecipeInput[] = trueDrives.map((clip) => ({
  ...clip,
  sender: { kind: "periodic", intervalMs: 20 },
  network: { latencyMs: 200 },
  predictor: { kind: "first-order", compensateLatency: false },
}));

export const smallThresholds: ProtocolInput = {
  view: PAPER_VIEW,
  conditions: [
    ...FAMILIES.flatMap(({ name, kind, levels, compensateLatency }) => {
      const predictor = { kind: "first-order", compensateLatency } as const;
      return family(
        name,
        levels,
        (level) => STARTS.map((start) => ({ ...paperClip(kind, level, start), predictor })),
        1,
      );
    }),
    { name: "hidden benchmark", role: "hidden-benchmark", clips: trueDrives },
    { name: "latency alone", clips: latencyAlone },
  ],
  families: FAMILIES.map(({ name, unit }) => ({ name, unit })),
  repeats: 2,
  practice: [paperClip("spatial", 3, { seed: 3, startFraction: 0.3 })],
  benchmark: { recipe: { drive: TRACK }, every: 4, beforePractice: true },
  questionnaires: { before: BACKGROUND_QUESTIONS },
};
