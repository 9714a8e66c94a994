import { DRIVING_VIEW } from "@/lib/methods/drive/adopt";
import { OWN_CONTROL, SMOOTHNESS_AHEAD } from "@/lib/methods/drive/texts";
import type { ProtocolInput } from "@/lib/protocol/schema";
import type { RecipeInput } from "@/lib/replication/recipe";
import { family } from "./family";

type Following = Extract<RecipeInput, { scenario: "driving" }>;

/** Down the straight, through the fast bend and into the next, with three sudden brakings. */
const following = (changes: Partial<Following> = {}): Following => ({ scenario: "driving", seconds: 30, ...changes });

/** The car ahead is carried on in a straight line, and snaps to each packet. */
const sentAt = (threshold: number): Partial<Following> => ({
  sender: { kind: "spatial", threshold },
  network: { latencyMs: 60 },
  predictor: { kind: "first-order", compensateLatency: true },
});

const THRESHOLDS = [0.1, 0.3, 1, 3];

const SHARED = {
  method: "drive",
  view: DRIVING_VIEW,
  practice: [following({ seed: 2 })],
  continuous: "off",
  comments: false,
} satisfies Partial<ProtocolInput>;

export const followPreset: ProtocolInput = {
  ...SHARED,
  conditions: [
    ...family("spatial", THRESHOLDS, (level) => [following(sentAt(level))]),
    ...family("control delay", [50, 100, 200, 400], (controlDelayMs) => [following({ controlDelayMs })]),
    { name: "hidden benchmark", role: "hidden-benchmark", clips: [following()] },
  ],
  families: [
    { name: "spatial", unit: "m" },
    { name: "control delay", unit: "ms" },
  ],
  scales: [SMOOTHNESS_AHEAD, OWN_CONTROL],
};

const SEATS = { watched: "passenger", driven: "driver" } as const;

export const watchOrDrivePreset: ProtocolInput = {
  ...SHARED,
  conditions: Object.entries(SEATS).flatMap(([name, seat]) =>
    family(name, THRESHOLDS, (level) => [following({ ...sentAt(level), seat })]).map((condition) => ({
      ...condition,
      factors: { seat, threshold: Number(condition.level) },
    })),
  ),
  families: Object.keys(SEATS).map((name) => ({ name, unit: "m" })),
  blocks: { by: "seat" },
  scales: [SMOOTHNESS_AHEAD],
};
