import { z } from "zod";
import { itemAt } from "@/lib/arrays";
import type { World } from "@/lib/clip/clip";
import { parseJsonFile } from "@/lib/json-file";
import { betweenSamples } from "../drives/sampled";
import { AT_REST, type CarState } from "../state";
import type { Course } from "./motion/motion";

const FORMAT = "ghostlap-recording";
const FIELDS = Object.keys(AT_REST) as (keyof CarState)[];

const value = z.number().min(-1e6).max(1e6);
const point = z.strictObject({ x: value, y: value });

const recordingSchema = z.strictObject({
  format: z.literal(FORMAT),
  version: z.literal(1),
  stepSeconds: z.number().min(0.001).max(1),
  road: z
    .strictObject({
      centreLine: z.array(point).min(3).max(4096),
      closed: z.boolean(),
      width: z.number().min(1).max(200),
    })
    .nullable(),
  states: z
    .record(z.enum(FIELDS), z.array(value).min(2))
    .refine(
      (states) => FIELDS.every((field) => states[field].length === states.x.length),
      "the lists differ in length",
    ),
});

export interface RecordingCourse extends Course {
  world: World;
}

/** Every state with all its digits, so that a replay needs no physics and cannot drift from what was driven. */
export function writeRecording(states: readonly CarState[], stepSeconds: number, road: World["road"]): string {
  const lists = Object.fromEntries(FIELDS.map((field) => [field, states.map((state) => state[field])]));
  return JSON.stringify({ format: FORMAT, version: 1, stepSeconds, road, states: lists });
}

const anotherFile = z.never({ error: 'this is not a recording from the library\'s "Drive it yourself"' });

export function recordingCourse(bytes: Uint8Array, name: string): RecordingCourse {
  const schemaFor = (value: unknown) =>
    (value as { format?: unknown } | null)?.format === FORMAT ? recordingSchema : anotherFile;
  const { stepSeconds, road, states: lists } = parseJsonFile(bytes, name, schemaFor);
  const states = lists.x.map((_, step) => {
    const state = { ...AT_REST };
    for (const field of FIELDS) state[field] = itemAt(lists[field], step);
    return state;
  });
  return {
    seconds: (states.length - 1) * stepSeconds,
    stateAt: betweenSamples(states, 0, stepSeconds),
    world: { road, obstacles: [] },
  };
}
