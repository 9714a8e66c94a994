import { z } from "zod";
import { CONDITIONS_LIMIT } from "@/lib/limits";
import { USUAL_INTERVALS } from "@/lib/maths/bend";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { READY_SCALES } from "@/lib/methods/ratings";
import { conditionSchema, type Protocol } from "@/lib/protocol/schema";

// A study can start with no conditions. It can be edited and copied like any other, but nobody can take it yet.

export const EMPTY_PRESET = "empty";
export const NO_CONDITIONS = "This study has no conditions yet. Add some on its Design page, or from the workbench.";

/** A protocol, or one that has no conditions yet. */
export const draftSchema = protocolSchema.safeExtend({
  conditions: z.array(conditionSchema).max(CONDITIONS_LIMIT, `at most ${CONDITIONS_LIMIT} conditions are allowed`),
});

/** Its scale does not speak of a benchmark, since it has none. */
export function emptyProtocol(): Protocol {
  return draftSchema.parse({
    conditions: [],
    intervals: USUAL_INTERVALS,
    scales: [READY_SCALES["Seven labels, Extremely Poor to Excellent"]],
  });
}
