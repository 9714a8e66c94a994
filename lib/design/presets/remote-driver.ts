import { usualConsent } from "@/lib/protocol/pages";
import { SEVEN_LABELS } from "@/lib/protocol/scales";
import type { ProtocolInput } from "@/lib/protocol/schema";
import type { RecipeInput } from "@/lib/replication/recipe";
import { family } from "./family";

const MODES = ["naive", "replay"] as const;
/** One way, so half the round trip. */
const LATENCIES_MS = [50, 120, 200];
/** Into the fast bend, and into the chicane. */
const STARTS = [0.05, 0.35];

function laps(mode: "local" | (typeof MODES)[number], latencyMs: number): RecipeInput[] {
  const network = { latencyMs, jitter: 0.1, loss: 0.02 };
  return STARTS.map((startFraction, index) => ({
    scenario: "remote-driver",
    seconds: 12,
    seed: index + 1,
    startFraction,
    mode,
    network,
  }));
}

export const remoteDriverPreset: ProtocolInput = {
  view: { camera: { kind: "chase", distance: 18, height: 8 } },
  conditions: [
    ...MODES.flatMap((mode) => family(mode, LATENCIES_MS, (latencyMs) => laps(mode, latencyMs))),
    { name: "local", role: "hidden-benchmark", clips: laps("local", 0) },
  ],
  families: MODES.map((name) => ({ name, unit: "ms" })),
  practice: laps("naive", 150).slice(0, 1),
  scales: [
    { kind: "labels", id: "driving", name: "Driving", question: "How well was the car driven?", labels: SEVEN_LABELS },
  ],
  words: { continuousQuestion: "How good is the driving right now?" },
  pages: {
    consent: usualConsent(
      "You are invited to watch short clips of a racing car and to say how well it is driven. The results help game makers to decide how much network delay a computer driver can bear.",
    ),
    debrief:
      "Thank you for taking part. In most clips the computer drove over a network, so it saw the car late and its commands arrived late. Your ratings show how long that delay may get before the driving suffers.",
    instructions: `You will watch a computer drive a racing car, in a series of short clips.

1. **While a clip plays**, say how good the driving is right now. Change your answer whenever your impression changes.
2. **After each clip**, rate the driving as a whole.

There are no right or wrong answers. Please keep this window in front while a clip plays.`,
  },
};
