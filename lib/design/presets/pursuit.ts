import { usualConsent } from "@/lib/protocol/pages";
import { SEVEN_LABELS } from "@/lib/protocol/scales";
import type { ProtocolInput } from "@/lib/protocol/schema";
import type { RecipeInput } from "@/lib/replication/recipe";
import type { Strategy } from "@/lib/replication/scenarios/pursuit/strategies";
import { family } from "./family";

const STRATEGIES: Strategy[] = ["direct", "intercept"];
const LATENCIES_MS = [0, 1000, 2000];
const SEEDS = [1, 9];

function chase(strategy: Strategy, latencyMs: number, seed: number): RecipeInput {
  return { scenario: "pursuit", seconds: 12, seed, strategy, network: { latencyMs } };
}

export const pursuitPreset: ProtocolInput = {
  view: { camera: { kind: "fixed", elevation: 0.7, margin: 6 }, carLength: 7 },
  conditions: STRATEGIES.flatMap((strategy) =>
    family(strategy, LATENCIES_MS, (latencyMs) => SEEDS.map((seed) => chase(strategy, latencyMs, seed))),
  ),
  families: STRATEGIES.map((name) => ({ name, unit: "ms" })),
  practice: [chase("direct", 500, 3)],
  continuous: "off",
  words: { picture: "Three cars chasing a fourth" },
  scales: [
    {
      kind: "labels",
      id: "teamwork",
      name: "Teamwork",
      question: "How well did the three chasers work together?",
      labels: SEVEN_LABELS,
    },
  ],
  pages: {
    consent: usualConsent(
      "You are invited to watch short clips of a car chase and to say how well the chasers work together. The results help game makers to decide how late computer players' messages to each other may be.",
    ),
    debrief:
      "Thank you for taking part. The chasers were computer players, and in some clips their messages to each other arrived late. Your ratings show how late they may be before the chasers stop looking like a team.",
    instructions: `You will watch a series of short chases. The **orange car** tries to reach a gate in the wall, and three others try to catch it. Each chaser sees only a short way, and tells the others what it sees.

**After each clip**, say how well the chasers worked together, whether or not they caught it.

There are no right or wrong answers. Please keep this window in front while a clip plays.`,
  },
};
