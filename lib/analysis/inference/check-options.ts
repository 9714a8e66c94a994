import { z } from "zod";
import { InputError, parseInput } from "@/lib/input-error";
import { type InferenceOptions, MODEL_TESTS, MOST_BETWEEN_FACTORS, MOST_WITHIN_FACTORS } from "./types";

const name = z.string().min(1, "a factor has no name");
const level = z.union([z.string(), z.number(), z.boolean()]);
const side = z
  .custom((levels) => Object.keys(levels ?? {}).length > 0, "expected a factor and its level")
  .pipe(z.record(name, z.union([level, z.array(level).min(1)])));
const contrast = z.object({ first: side, second: side });
const names = (most: number) => z.array(name).max(most, `expected at most ${most} factors`);

const optionsSchema = z
  .object({
    within: names(MOST_WITHIN_FACTORS),
    between: names(MOST_BETWEEN_FACTORS),
    contrasts: z.array(contrast),
    pairwise: z.array(name),
    equivalences: z.array(contrast.extend({ margin: z.number().positive("expected a margin above 0") })),
    interactions: z.boolean(),
    levelOrder: z.record(name, z.array(level)),
    measure: z.object({
      name: z.string(),
      unit: z.string().optional(),
      answers: z.tuple([z.string(), z.string()]).optional(),
    }),
    tests: z.array(z.enum(MODEL_TESTS)),
  })
  .partial();

/** A script may be in plain JavaScript. */
export function checkInferenceOptions(options: InferenceOptions): void {
  parseInput(optionsSchema, options);
  const factors = [...(options.within ?? []), ...(options.between ?? [])];
  const twice = factors.find((factor, index) => factors.indexOf(factor) < index);
  if (twice !== undefined) throw new InputError(`The factor ${twice} is named twice in the model.`);
}
