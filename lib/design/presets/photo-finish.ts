import { WINNER_SCALE } from "@/lib/protocol/scales";
import type { ProtocolInput } from "@/lib/protocol/schema";
import type { DriveRecipeInput, RecipeInput } from "@/lib/replication/recipe";
import { family } from "./family";

type Colour = "orange" | "blue";

type Scheme = Pick<DriveRecipeInput, "predictor" | "blender">;

const LATENCIES_MS = [0, 40, 80, 120];
/** At 25 m/s, 80 ms of travel: the middle of the latencies, with the interpolation's delay. */
const GAP = 2;
const PREDICTED: Scheme = { predictor: { kind: "first-order" } };
const SCHEMES: Record<string, Scheme> = {
  interpolated: { predictor: { kind: "hold" }, blender: { kind: "interpolation", delayMs: 20 } },
  predicted: PREDICTED,
};

/** As the loser sees it. */
function race(winner: Colour, scheme: Scheme, latencyMs: number, seed = 1): RecipeInput {
  return {
    scenario: "photo-finish",
    seconds: 6,
    seed,
    speed: 25,
    surge: 4,
    gap: winner === "orange" ? GAP : -GAP,
    shows: winner === "orange" ? "blue" : "orange",
    sender: { kind: "periodic", intervalMs: 20 },
    network: { latencyMs },
    ...scheme,
  };
}

// Each car wins half the races, so that no one answer is always right.
const FAMILIES = (["orange", "blue"] as const).flatMap((winner) =>
  Object.entries(SCHEMES).map(([name, scheme]) => ({ winner, scheme, name: `${winner} wins, ${name}` })),
);

export const photoFinishPreset: ProtocolInput = {
  view: { camera: { kind: "chase", distance: 14, height: 20 } },
  conditions: FAMILIES.flatMap(({ name, winner, scheme }, index) =>
    family(name, LATENCIES_MS, (latencyMs) => [race(winner, scheme, latencyMs, index + 1)]),
  ),
  families: FAMILIES.map(({ name, winner }) => ({
    name,
    unit: "ms",
    direction: winner === "orange" ? "rising" : "falling",
  })),
  practice: [race("orange", PREDICTED, 0, 9)],
  continuous: "off",
  comments: false,
  scales: [WINNER_SCALE],
  pages: {
    instructions: `You will watch the last seconds of a series of close races, between an **orange car** on the left and a **blue car** on the right.

**After each clip**, say which car crossed the chequered line first. Go by what you saw.

Please keep this window in front while a clip plays.`,
  },
};
