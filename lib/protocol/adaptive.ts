import { z } from "zod";
import { PROCEDURE_NAMES } from "@/lib/analysis/adaptive/procedures";
import { line } from "./fields";

export const MOST_STANDARDS = 20;

export const adaptiveSchema = z
  .strictObject({
    procedure: z.enum(PROCEDURE_NAMES),
    trials: z.int().min(1).max(500).describe("In each track, its easy trials included."),
    easyEvery: z
      .int()
      .min(2)
      .max(500)
      .nullable()
      .default(10)
      .describe("One in this many of a track's trials shows the end of its ladder. Null is none."),
    standards: z
      .array(line(120))
      .max(MOST_STANDARDS)
      .optional()
      .describe("For matching, the conditions that stay fixed, by name. Every other family is matched to each."),
  })
  .describe("Each family's levels are a ladder, on which a participant's answers choose the next trial.");

export type Adaptive = z.output<typeof adaptiveSchema>;
