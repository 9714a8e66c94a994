import { z } from "zod";
import { PROCEDURE_NAMES } from "@/lib/analysis/adaptive/procedures";
import { line } from "./fields";

export const MOST_STANDARDS = 20;

export const adaptiveSchema = z
  .strictObject({
    procedure: z.enum(PROCEDURE_NAMES).describe("QUEST+ or a staircase."),
    trials: z.int().min(1).max(500).describe("The length of each track, including its easy trials."),
    easyEvery: z
      .int()
      .min(2)
      .max(500)
      .nullable()
      .default(10)
      .describe(
        "One trial in this many is easy: it shows an end of the ladder, whatever the answers. With null, none is.",
      ),
    standards: z
      .array(line(120))
      .max(MOST_STANDARDS)
      .optional()
      .describe("For matching, the conditions that stay fixed, by name. Every other family is matched to each."),
  })
  .describe("Each family's levels are a ladder, on which a participant's answers choose the next trial.");

export type Adaptive = z.output<typeof adaptiveSchema>;
