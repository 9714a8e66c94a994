import { z } from "zod";
import { COMMENT_LIMIT_CHARACTERS, CONTINUOUS_CHANGES_LIMIT, EARLIER_VIEWINGS_LIMIT } from "@/lib/limits";
import { driveRecordSchema, inputsSchema } from "@/lib/replication/driving/inputs";
import { rangeOf } from "./scales";
import type { Protocol } from "./schema";
import type { PlannedTrial } from "./trial";
import { INSTRUCTED_OPTIONS } from "./trial";

const amount = z.number().min(0).max(1e12);

const changeSchema = z.strictObject({
  t: amount.describe("Clip time, in seconds."),
  level: z.union([z.enum(["poor", "ok", "good", "unanswered"]), z.number().min(0).max(100)], {
    error: "expected poor, ok or good, or a slider's value from 0 to 100",
  }),
});

const viewingFields = {
  continuous: z
    .array(changeSchema)
    .max(CONTINUOUS_CHANGES_LIMIT, `over the limit of ${CONTINUOUS_CHANGES_LIMIT} continuous changes`)
    .default([])
    .describe("Each change of the continuous feedback."),
  playback: z
    .looseObject({
      frames: amount,
      droppedFrames: amount,
      longestGapMs: amount,
      hiddenMs: amount,
      viewings: amount.optional(),
      width: amount.optional(),
      height: amount.optional(),
    })
    .describe("How the clips really played."),
};

export const trialAnswerSchema = z.strictObject({
  ratings: z.record(z.string(), z.number()).describe("Keyed by the ids of the protocol's scales."),
  ...viewingFields,
  comment: z
    .string()
    // Counted as people count, so that an emoji is one character.
    .refine(
      (text) => [...text].length <= COMMENT_LIMIT_CHARACTERS,
      `over the limit of ${COMMENT_LIMIT_CHARACTERS} characters`,
    )
    .nullish(),
  inputs: inputsSchema.optional(),
  driving: driveRecordSchema.optional().describe("What else the browser knows of a driven trial."),
  instructedAnswer: z
    .int()
    .min(1)
    .max(INSTRUCTED_OPTIONS)
    .optional()
    .describe("What was chosen, in a trial that said what to choose."),
  earlierViewings: z
    .array(
      z.strictObject({
        ...viewingFields,
        reason: z.enum(["hidden", "reload", "context-lost", "practice", "controls-lost"]),
      }),
    )
    .max(EARLIER_VIEWINGS_LIMIT)
    .default([])
    .describe("Viewings that were broken off or repeated, each with its reason."),
});

export type TrialAnswer = z.output<typeof trialAnswerSchema>;
export type ContinuousChange = z.output<typeof changeSchema>;
export type Playback = TrialAnswer["playback"];
export type EarlierViewing = TrialAnswer["earlierViewings"][number];

// A key pressed during the last frame can be timed just past the clip's end.
const LATE_CHANGE_SECONDS = 1;

/** Says why a well-formed answer does not fit its trial, or returns null if it does. */
export function findMisfit(
  answer: TrialAnswer,
  protocol: Protocol,
  trial: PlannedTrial,
  seconds: number,
): string | null {
  for (const scale of protocol.scales) {
    const { min, max } = rangeOf(scale);
    const rating = answer.ratings[scale.id];
    if (rating === undefined || !Number.isInteger(rating) || rating < min || rating > max) {
      return `ratings.${scale.id}: expected a whole number from ${min} to ${max}`;
    }
  }
  const unknown = Object.keys(answer.ratings).find((key) => !protocol.scales.some(({ id }) => id === key));
  if (unknown !== undefined) return `ratings: this study has no scale "${unknown.slice(0, 50)}"`;
  if (answer.instructedAnswer !== undefined && trial.instructed === undefined) {
    return "instructedAnswer: this trial asks for none";
  }
  if ((answer.inputs || answer.driving) && !trial.driving) return "inputs: this trial is not driven";
  const late = answer.inputs?.findIndex(([time]) => time > seconds + LATE_CHANGE_SECONDS) ?? -1;
  if (late >= 0) return `inputs[${late}]: the trial lasts only ${seconds} s`;
  for (const [index, { t, level }] of answer.continuous.entries()) {
    if (t > seconds + LATE_CHANGE_SECONDS) return `continuous[${index}].t: the clip lasts only ${seconds} s`;
    const given = typeof level === "number" ? "slider" : "levels";
    if (level !== "unanswered" && given !== protocol.continuous) {
      return `continuous[${index}].level: this study's continuous feedback is "${protocol.continuous}"`;
    }
  }
  return null;
}
