import { PAPER_VIEW } from "@/lib/clip/view";
import type { Question } from "@/lib/protocol/questions";
import type { ProtocolInput } from "@/lib/protocol/schema";
import type { RecipeInput } from "@/lib/replication/recipe";
import { family } from "./family";

export const TRACK = { kind: "ellipse", width: 100, length: 250, lapSeconds: 20, roadWidth: 30 } as const;

// Half a lap on, an ellipse repeats itself, so the second start is not there.
export const STARTS = [
  { seed: 1, startFraction: 0 },
  { seed: 2, startFraction: 0.6 },
];

export const BACKGROUND_QUESTIONS: Question[] = [
  {
    id: "ageBand",
    label: "Your age",
    options: ["Under 18", "18–24", "25–34", "35–44", "45–54", "55–64", "65 or over"],
  },
  { id: "gender", label: "Your gender", options: ["Woman", "Man", "Non-binary", "Another gender"] },
  {
    id: "games",
    label: "How often do you play video games?",
    options: ["Never", "Now and then", "Every week", "Most days"],
  },
  {
    id: "networkedGames",
    label: "How often do you play online against other people?",
    options: ["Never", "Now and then", "Every week", "Most days"],
  },
].map((question) => ({ kind: "choice", required: false, ...question }));

export function paperClip(
  kind: "spatial" | "time-space",
  threshold: number,
  start: { seed: number; startFraction: number },
): RecipeInput {
  return {
    seed: start.seed,
    drive: { ...TRACK, startFraction: start.startFraction },
    sender: { kind, threshold },
    network: { latencyMs: 200, jitter: 0.1 },
    // The paper does not say. Only an uncompensated lag explains errors as large and as flat as those it reports.
    predictor: { kind: "first-order", compensateLatency: false },
  };
}

function paperFamily(kind: "spatial" | "time-space", levels: number[]): ProtocolInput["conditions"] {
  return family(kind, levels, (level) => STARTS.map((start) => paperClip(kind, level, start)));
}

/** The experiment of Kenny, McLoone, Ward and Delaney. */
export const thresholds: ProtocolInput = {
  view: PAPER_VIEW,
  conditions: [...paperFamily("spatial", [6, 7.5, 9, 10.5]), ...paperFamily("time-space", [1, 2, 3, 4, 5, 7])],
  families: [
    { name: "spatial", unit: "m" },
    { name: "time-space", unit: "m·s" },
  ],
  repeats: 2,
  practice: [paperClip("spatial", 8, { seed: 3, startFraction: 0.3 })],
  benchmark: { recipe: { drive: TRACK }, every: 4, beforePractice: true },
  questionnaires: { before: BACKGROUND_QUESTIONS },
};
