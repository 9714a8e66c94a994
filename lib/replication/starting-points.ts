import type { DriveRecipeInput } from "./recipe";

export interface StartingPoint {
  key: string;
  name: string;
  description: string;
  /** Where it differs from the real thing. */
  approximation: string;
  /** Spread these over a recipe's drive and network. */
  scheme: Required<Pick<DriveRecipeInput, "sender" | "predictor" | "blender">>;
}

const THIRTY_HZ = { kind: "periodic", intervalMs: 33.33 } as const;

/** What well-known engines do when left at their defaults. */
export const STARTING_POINTS: readonly StartingPoint[] = [
  {
    key: "dis",
    name: "DIS",
    description: "Algorithm 4 (RVW), sent at 1 m, 3° or 5 s.",
    approximation:
      "The constants come from public implementations, and not from the standard's text. Only the heading counts as orientation, nothing is smoothed, and a silent car never times out.",
    scheme: { sender: { kind: "dis" }, predictor: { kind: "second-order" }, blender: { kind: "snap" } },
  },
  {
    key: "source",
    name: "Source",
    description: "20 snapshots a second, shown 100 ms late, with at most 250 ms of extrapolation.",
    approximation:
      "It extrapolates with the velocity that was sent, and not from past snapshots. Whole packets are counted, with no delta compression.",
    scheme: {
      sender: { kind: "periodic", intervalMs: 50 },
      predictor: { kind: "first-order" },
      blender: { kind: "interpolation", delayMs: 100, extrapolateMs: 250 },
    },
  },
  {
    key: "mirror",
    name: "Mirror",
    description: "NetworkTransform's 20 snapshots a second, shown 117 ms late, holding the last when they run out.",
    approximation:
      "The delay is one tick of the server's 60 a second and two intervals between snapshots. Both rates differ between versions, so check yours. It sends even at rest. The delay does not adapt to jitter, and playback never speeds up or slows down.",
    scheme: {
      sender: { kind: "periodic", intervalMs: 50 },
      predictor: { kind: "hold" },
      blender: { kind: "interpolation", delayMs: 116.67, extrapolateMs: 0 },
    },
  },
  {
    key: "unity-netcode",
    name: "Unity Netcode for GameObjects",
    description: "30 ticks a second, interpolated from a buffer and then smoothed over 100 ms.",
    approximation:
      "It sends even at rest, where Unity sends only changes over 0.001 units or 0.01°. The buffer of two ticks is a guess: Unity's follows its clock synchronisation.",
    scheme: {
      sender: THIRTY_HZ,
      predictor: { kind: "hold" },
      blender: { kind: "interpolation", delayMs: 66.67, extrapolateMs: 0, smoothingMs: 100 },
    },
  },
  {
    key: "unreal",
    name: "Unreal",
    description: "30 updates a second, carried on from their arrival, with exponential smoothing over 100 ms.",
    approximation:
      "This is the smoothing of characters; physics vehicles replicate otherwise. A straight line stands in for the proxy's simulated movement, and the server's tick for the actor's update rate.",
    scheme: {
      sender: THIRTY_HZ,
      predictor: { kind: "first-order", compensateLatency: false },
      blender: { kind: "offset-decay" },
    },
  },
];
