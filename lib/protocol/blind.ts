import type { DrivingTask } from "@/lib/replication/driving/task";
import { blockPage } from "./blocks";
import type { BlindClearance } from "./clearance-schema";
import type { Translation } from "./languages/schema";
import type { Question } from "./question-types";
import type { Protocol } from "./schema";
import type { PlannedTrial, TrialKind } from "./trial";
import { trialSeconds } from "./trial";
import type { Words } from "./words";

// Participants are blind: these two shapes, and the clips, are all that reaches their browser.

/** How a trial of two clips is put to the participant. */
export interface Presentation {
  captions: [first: keyof Words, second: keyof Words];
  /** Which of them takes continuous feedback, where the protocol asks for any. */
  feedback: "every-clip" | "last-clip" | "none";
}

/** Of a study that has video. */
export interface VideoNeeds {
  /** As `canPlayType` takes them. */
  playTypes: string[];
  /** It has no other clips, and so needs no WebGL. */
  isOnlyVideo: boolean;
  /** What a session downloads. */
  megabytes: number;
  /** How many trials' clips a browser holds, counting the one on show. */
  trialsAhead: number;
}

export type BlindProtocol = {
  presentation: Presentation;
  title?: Translation;
  questionnaires: Record<"before" | "after", Question[]>;
  /** A test trial's clips can be fetched only once the trial before it is stored. */
  inTurn?: true;
  /** Some of its trials are driven. */
  drives?: true;
  video?: VideoNeeds;
} & BlindClearance &
  Pick<Protocol, "method" | "scales" | "continuous" | "comments" | "device" | "language" | "pages" | "words">;

export interface BlindTrial {
  index: number;
  kind: TrialKind;
  /** The length of its clips together. */
  seconds: number;
  /** How many clips it shows, where that is not one. */
  parts?: number;
  /** How many of them are videos, where any is. */
  videos?: number;
  instructed?: number;
  driving?: DrivingTask;
  breakBefore?: true;
  /** A block begins here, with a page of its own. */
  block?: { number: number; total: number; text?: string };
}

export function blindTrials(
  plan: readonly PlannedTrial[],
  secondsOf: (slot: string) => number,
  protocol: Pick<Protocol, "blocks"> = {},
  videoSlots: ReadonlySet<string> = new Set(),
): BlindTrial[] {
  return plan.map((trial, index) => {
    const { kind, shown, instructed, breakBefore, block, driving } = trial;
    const videos = shown.filter(({ slot }) => videoSlots.has(slot)).length;
    return {
      index,
      kind,
      seconds: trialSeconds(trial, secondsOf),
      ...(shown.length > 1 && { parts: shown.length }),
      ...(videos > 0 && { videos }),
      ...(instructed !== undefined && { instructed }),
      ...(driving && { driving }),
      ...(breakBefore && { breakBefore }),
      ...(block && { block: { number: block.number, total: block.total, text: blockPage(protocol, block.value) } }),
    };
  });
}
