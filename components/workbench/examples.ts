import { PAPER_VIEW } from "@/lib/clip/view";
import type { RecipeInput } from "@/lib/replication/recipe";
import { STARTING_POINTS } from "@/lib/replication/starting-points";
import { type Bench, type BenchInput, benchSchema } from "./bench";

export interface BenchExample {
  name: string;
  /** What to look for. */
  lesson: string;
  bench: Bench;
}

function compare(common: RecipeInput, schemes: Partial<RecipeInput>[], view: BenchInput["view"]): Bench {
  const replicas = schemes.map((scheme) => ({ recipe: { ...common, ...scheme } }));
  return benchSchema.parse({ replicas, view, sameNetwork: true, sampling: { spreadStarts: true } });
}

/** What a sweep of a scenario should plot against latency, and over how many seeds. */
function against(measure: string, seeds: number, bench: Bench): Bench {
  return { ...bench, sampling: { seeds, spreadStarts: false }, plotted: { measure, against: "parameter" } };
}

const engines = (...keys: string[]) =>
  STARTING_POINTS.filter(({ key }) => keys.includes(key)).map(({ scheme }) => scheme);

const RACE: RecipeInput = { drive: { kind: "circuit" }, network: { latencyMs: 100, jitter: 0.2, loss: 0.02 } };
const CHASE = { camera: { kind: "chase", distance: 22, height: 10 } } as const;

export const EXAMPLES: BenchExample[] = [
  {
    name: "Predict or interpolate",
    lesson:
      "A guesses straight on, and snaps back in every bend. B follows the turn and blends, for about as few bytes. C shows the past: smooth, but late and costly.",
    bench: compare(
      RACE,
      [
        { sender: { kind: "spatial", threshold: 2 } },
        { sender: { kind: "spatial", threshold: 0.5 }, predictor: { kind: "turn-accel" }, blender: { kind: "pvb" } },
        ...engines("source"),
      ],
      CHASE,
    ),
  },
  {
    name: "Engines' defaults",
    lesson: "Compare the mean error with the lag-adjusted one, to see how much of each engine's error is only delay.",
    bench: compare(RACE, engines("dis", "source", "unity-netcode", "unreal"), CHASE),
  },
  {
    name: "Spatial or time-space threshold",
    lesson: "The threshold study's oval. Sweep it to find the time-space threshold that errs as much as a spatial one.",
    bench: compare(
      {
        drive: { kind: "ellipse" },
        network: { latencyMs: 200, jitter: 0.1 },
        predictor: { kind: "first-order", compensateLatency: false },
      },
      [{ sender: { kind: "spatial", threshold: 6 } }, { sender: { kind: "time-space", threshold: 3 } }],
      PAPER_VIEW,
    ),
  },
  {
    name: "Four ways to blend",
    lesson:
      "The same packets, two a second, under four blenders. A jumps; B and D pay for their smoothness in lag, and C by straying from the path.",
    bench: compare(
      { drive: { kind: "random-keys", holdSeconds: 2 }, sender: { kind: "periodic", intervalMs: 500 } },
      (["snap", "linear", "pvb", "path-tracking"] as const).map((kind) => ({ blender: { kind } })),
      { camera: { ...CHASE.camera, distance: 28 } },
    ),
  },
  {
    name: "Pursuit",
    lesson:
      "A chaser that sees the orange car tells the others, a second late. A drives to the stale point, B scatters round it, C meets the predicted path, and D guards an exit.",
    bench: against(
      "medianCaptureSeconds",
      100,
      compare(
        { scenario: "pursuit", seed: 9, seconds: 15, network: { latencyMs: 1000 } },
        (["direct", "doughnut", "intercept", "infer-goal"] as const).map((strategy) => ({ strategy })),
        { camera: { kind: "fixed", elevation: 0.7, margin: 6 }, carLength: 7 },
      ),
    ),
  },
  {
    name: "Remote driver",
    lesson:
      "The same bot, a round trip of 300 ms from its car. The ghost is what it is shown: the past in A, a guess in B, and in C the very place where its command will arrive.",
    bench: against(
      "lapSeconds",
      1,
      compare(
        { scenario: "remote-driver", network: { latencyMs: 150 } },
        (["naive", "dead-reckoning", "replay", "local"] as const).map((mode) => ({ mode })),
        CHASE,
      ),
    ),
  },
  {
    name: "Photo finish",
    lesson:
      "Orange wins by a metre, and this is the blue driver's view. With no prediction (A) both believe that they won. Dead reckoning (B) mends that.",
    bench: against(
      "bothClaimWin",
      100,
      compare(
        {
          scenario: "photo-finish",
          seconds: 6,
          surge: 4,
          sender: { kind: "periodic", intervalMs: 20 },
          network: { latencyMs: 100 },
        },
        [{ predictor: { kind: "hold" } }, {}],
        { camera: { kind: "chase", distance: 14, height: 20 } },
      ),
    ),
  },
  {
    name: "A field on one budget",
    lesson:
      "Eleven cars share 1,500 bytes a second, on their way to the orange one. A sends each in turn. B sends whichever errs most, and has the smallest jumps. C favours those that are near.",
    bench: against(
      "nearestCarError",
      1,
      compare(
        { scenario: "field", cars: 12, seconds: 12, budget: 1500, startFraction: 0.15, network: { latencyMs: 50 } },
        (["turns", "error", "distance"] as const).map((sharing) => ({ sharing })),
        CHASE,
      ),
    ),
  },
];
