import { z } from "zod";
import { CLIP_LIMIT_SECONDS, DRIVING_INPUTS_LIMIT, PUT_BACKS_LIMIT } from "@/lib/limits";

const seconds = z
  .number()
  .min(0)
  .max(CLIP_LIMIT_SECONDS + 1);
const bothWays = z.number().min(-1).max(1);

function inOrder(times: readonly number[], context: z.RefinementCtx): void {
  const at = times.findIndex((time, index) => time < (times[index - 1] ?? 0));
  if (at >= 0) context.addIssue({ code: "custom", path: [at], message: "is earlier than the entry before it" });
}

export const inputsSchema = z
  .array(z.tuple([seconds, bothWays, bothWays, z.number().min(0).max(1)]))
  .max(DRIVING_INPUTS_LIMIT, `over the limit of ${DRIVING_INPUTS_LIMIT} inputs`)
  .superRefine((inputs, context) =>
    inOrder(
      inputs.map(([time]) => time),
      context,
    ),
  )
  .describe(
    "[seconds, steering, throttle, brake] at each change. Steering is positive to the left, and a negative throttle reverses.",
  );

export type Inputs = z.output<typeof inputsSchema>;

const INPUT_DEVICES = ["keyboard", "gamepad", "both", "none", "bot"] as const;
export type InputDevice = (typeof INPUT_DEVICES)[number];

const milliseconds = z.number().min(0).max(1e9);

export const driveRecordSchema = z.strictObject({
  putBacks: z
    .array(seconds)
    .max(PUT_BACKS_LIMIT)
    .superRefine(inOrder)
    .optional()
    .describe("When the driver asked to be put back on the road."),
  checksums: z
    .array(z.uint32())
    .max(CLIP_LIMIT_SECONDS + 1)
    .optional()
    .describe("Of the car's state after each whole second, and at the end."),
  device: z.enum(INPUT_DEVICES).optional(),
  inputToFrameMs: z
    .strictObject({ median: milliseconds, longest: milliseconds })
    .optional()
    .describe("From an input to the drawing of the first frame that used it."),
  frameMs: z
    .strictObject({ median: milliseconds, p95: milliseconds })
    .optional()
    .describe("From one frame to the next."),
});

/** What a browser may send beside the inputs. */
export type DriveRecord = z.output<typeof driveRecordSchema>;

export interface DriveAnswer {
  inputs: Inputs;
  driving: DriveRecord;
}
