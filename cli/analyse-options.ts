import { z } from "zod";
import { LAYOUTS } from "@/lib/analysis/files/layout-types";
import { RATING_FIELDS } from "@/lib/analysis/files/rating-columns";
import type { RatingScale } from "@/lib/analysis/scale";
import { SCREENING_RULES } from "@/lib/analysis/types";
import { InputError } from "@/lib/input-error";
import { INTERVAL_METHODS } from "@/lib/maths/bend";
import { DECIMAL_MARKS } from "@/lib/tables/numbers";
import { TABLE_FORMATS } from "@/lib/tables/write-table";
import { parseInferenceFlags } from "./inference-options";

const number = z
  .string()
  .regex(/^-?\d{1,15}(\.\d+)?$/, "expected a number")
  .transform(Number);
const commaList = z.string().transform((text) => text.split(",").map((item) => item.trim()));
const assignment = z
  .string()
  .regex(/^[^=]+=/, "expected NAME=VALUE")
  .transform((text) => [text.slice(0, text.indexOf("=")), text.slice(text.indexOf("=") + 1)] as [string, string]);
const direction = z
  .string()
  .transform((text) => [text.slice(0, Math.max(0, text.lastIndexOf("="))), text.slice(text.lastIndexOf("=") + 1)])
  .pipe(z.tuple([z.string(), z.enum(["falling", "rising"])]));

const flagsSchema = z.object({
  json: z.boolean().default(false),
  scale: z.string().optional(),
  direction: z.array(direction).default([]),
  seed: number.pipe(z.int()).optional(),
  range: z
    .string()
    .regex(/.\.\../, "expected LOW..HIGH, such as 1..5")
    .transform((text) => text.split(".."))
    .pipe(z.tuple([number, number]))
    .refine(([min, max]) => min < max, "the lower end comes first")
    .optional(),
  labels: commaList.pipe(z.array(z.string().min(1, "a word is empty")).min(2, "expected two words or more")).optional(),
  excludeFlagged: z
    .preprocess((rules) => (rules === true ? SCREENING_RULES.join() : rules), commaList)
    .pipe(z.array(z.enum(SCREENING_RULES)))
    .optional(),
  resampleClips: z.boolean().optional(),
  intervals: z.enum(INTERVAL_METHODS).optional(),
  benchmark: z.string().optional(),
  differences: z.boolean().optional(),
  target: number.optional(),
  pairs: z.boolean().default(false),
  column: z.array(assignment.pipe(z.tuple([z.enum(RATING_FIELDS), z.string()]))).default([]),
  where: z.array(assignment).default([]),
  layout: z.enum(LAYOUTS).optional(),
  ignore: z.array(z.string()).default([]),
  only: z.array(z.string()).default([]),
  header: z
    .string()
    .regex(/^(?:none|[1-9]\d{0,8})$/, "expected none, or the number of a line")
    .transform((text) => (text === "none" ? ("none" as const) : Number(text)))
    .optional(),
  missing: commaList.optional(),
  namesakes: z.boolean().optional(),
  choiceCodes: commaList
    .refine(
      (codes) => [2, 3].includes(codes.length),
      "expected the codes for the first, the second and perhaps a tie, such as 1,2",
    )
    .refine((codes) => new Set(codes).size === codes.length, "two codes are the same")
    .optional(),
  levelsFromNames: z.boolean().optional(),
  sheet: z.string().optional(),
  decimal: z.enum(DECIMAL_MARKS).optional(),
  within: z.string().optional(),
  between: z.string().optional(),
  mainEffects: z.boolean().optional(),
  reference: z.array(z.string()).optional(),
  contrast: z.array(z.string()).optional(),
  pairwise: z.string().optional(),
  equivalent: z.array(z.string()).optional(),
  margin: z.union([z.string(), z.array(z.string())]).optional(),
  tables: z.string().optional(),
  figures: z.string().optional(),
  format: z.enum(TABLE_FORMATS).default("csv"),
});

function statedScale({ range, labels }: z.output<typeof flagsSchema>): RatingScale | undefined {
  if (!range) return labels && { min: 1, max: labels.length, labels };
  const [min, max] = range;
  return labels ? { min, max, labels } : { min, max };
}

export function parseAnalyseFlags(input: unknown) {
  const parsed = flagsSchema.safeParse(input);
  if (!parsed.success) {
    const [issue] = parsed.error.issues;
    const flag = String(issue?.path[0]).replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    throw new InputError(`--${flag}: ${issue?.message}`);
  }
  const flags = parsed.data;
  return {
    ...flags,
    scale: statedScale(flags),
    where: flags.where.filter(([column]) => !column.endsWith("!")),
    whereNot: flags.where.flatMap(([column, value]) =>
      column.endsWith("!") ? [[column.slice(0, -1), value] as const] : [],
    ),
    columns: Object.fromEntries([...flags.column, ...(flags.scale === undefined ? [] : [["rating", flags.scale]])]),
    direction: flags.direction.findLast(([family]) => family === "")?.[1],
    directions: Object.fromEntries(flags.direction.filter(([family]) => family !== "")),
    ...parseInferenceFlags(flags),
  };
}

export type AnalyseOptions = ReturnType<typeof parseAnalyseFlags>;
