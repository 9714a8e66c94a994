import { USUAL_INTERVALS } from "@/lib/maths/bend";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import type { Protocol, ProtocolInput } from "@/lib/protocol/schema";
import { blenders } from "./blenders";
import { calibration } from "./calibration";
import { collisions } from "./collisions";
import { followPreset, watchOrDrivePreset } from "./driving";
import { photoFinishPreset } from "./photo-finish";
import { pursuitPreset } from "./pursuit";
import { remoteDriverPreset } from "./remote-driver";
import { sendRate } from "./send-rate";
import { shippingGame } from "./shipping-game";
import { smallThresholds } from "./small-thresholds";
import { thresholds } from "./thresholds";

interface Preset {
  title: string;
  description: string;
  protocol: ProtocolInput;
}

export const PRESETS = {
  thresholds: {
    title: "Spatial and time-space thresholds",
    description: "The experiment of Kenny and colleagues: ten thresholds on an elliptical track, at 200 ms of latency.",
    protocol: thresholds,
  },
  "small-thresholds": {
    title: "Smaller thresholds, with and without compensation",
    description:
      "What Kenny and colleagues left for future work, with a hidden benchmark and a control that has latency alone.",
    protocol: smallThresholds,
  },
  blenders: {
    title: "Blenders at several message intervals",
    description: "The blenders of Walker's thesis, and snapping, on the circuit, at 100 to 1500 ms between messages.",
    protocol: blenders,
  },
  collisions: {
    title: "Ways to show a collision",
    description: "A car hits a post, and its replica ignores it, uses local physics or follows Walker's networks.",
    protocol: collisions,
  },
  "shipping-game": {
    title: "Like a game that ships",
    description: "The circuit from a following car: compensated, blended, some loss, and thresholds of 0.1 to 2 m.",
    protocol: shippingGame,
  },
  "send-rate": {
    title: "How few updates a second?",
    description: "Three common ways to show a remote car, at 20 down to 1 update a second, on an ordinary network.",
    protocol: sendRate,
  },
  calibration: {
    title: "Calibrate a rating for your build",
    description:
      "Snaps, freezes, rubber-banding and six more artefacts, at four sizes each. It gives the model that rates a game's logs.",
    protocol: calibration,
  },
  pursuit: {
    title: "Pursuit: do the chasers look like a team?",
    description: "Three cars hunt a fourth, by two strategies, while their announcements are 0 to 2 s late.",
    protocol: pursuitPreset,
  },
  "remote-driver": {
    title: "Remote driver: how well does the bot drive?",
    description: "A bot races over the network, naively and by replaying its commands, at round trips of 0.1 to 0.4 s.",
    protocol: remoteDriverPreset,
  },
  "photo-finish": {
    title: "Photo finish: who won?",
    description:
      "A close race as its loser sees it, with the winner interpolated or predicted, at 0 to 120 ms of latency.",
    protocol: photoFinishPreset,
  },
  follow: {
    title: "Follow: the participant drives",
    description:
      "People follow a replica that is sent at thresholds of 0.1 to 3 m, or drive with controls that act 50 to 400 ms late.",
    protocol: followPreset,
  },
  "watch-or-drive": {
    title: "Watch or drive: does a driver mind more?",
    description:
      "The same people watch and drive behind the same four replicas, in balanced blocks, and the two thresholds are compared.",
    protocol: watchOrDrivePreset,
  },
} satisfies Record<string, Preset>;

export type PresetName = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];

export function presetProtocol(name: PresetName): Protocol {
  return protocolSchema.parse({ intervals: USUAL_INTERVALS, ...PRESETS[name].protocol });
}
