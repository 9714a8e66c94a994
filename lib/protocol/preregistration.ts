import { z } from "zod";
import { MOST_BETWEEN_FACTORS, MOST_WITHIN_FACTORS } from "@/lib/analysis/inference/types";
import { identifier, line } from "./fields";

export const MOST_COMPARISONS = 50;
export const MOST_FACTORS_PAIRED = 5;
export const MOST_MARGIN = 1e9;
const MOST_HYPOTHESES = 30;

const factorName = line(60);
const level = z.union([line(300), z.number(), z.boolean()]);

const sideSchema = z
  .record(factorName, z.union([level, z.array(level).min(1).max(200)]))
  .refine((side) => Object.keys(side).length > 0, "name at least one factor")
  .describe("A level for each factor that it names. A list of levels is averaged.");

export type Side = z.output<typeof sideSchema>;

/** Each factor that a side names, with its levels as text. */
export function levelsOnSide(side: Side): [factor: string, levels: string[]][] {
  return Object.entries(side).map(([factor, levels]) => [factor, [levels].flat().map(String)]);
}

function areApart({ first, second }: { first: Side; second: Side }): boolean {
  const others = new Map(levelsOnSide(second));
  return levelsOnSide(first).some(([factor, levels]) => others.get(factor)?.every((each) => !levels.includes(each)));
}

const APART = "the two sides must have different levels of some factor";
const sides = { first: sideSchema, second: sideSchema };

const marginSchema = z
  .number()
  .positive("state a margin above 0")
  .max(MOST_MARGIN)
  .describe("The largest difference that does not matter.");

export const statedTestsSchema = z
  .strictObject({
    within: z
      .array(factorName)
      .max(MOST_WITHIN_FACTORS, `a model can have at most ${MOST_WITHIN_FACTORS} factors within participants`)
      .default([])
      .describe("The model's within-subject factors."),
    between: z
      .array(factorName)
      .max(MOST_BETWEEN_FACTORS, `a model can have at most ${MOST_BETWEEN_FACTORS} factors between participants`)
      .default([])
      .describe("The model's between-subject factors."),
    interactions: z.boolean().optional().describe("With false, the mixed model has main effects only."),
    pairwise: z
      .array(factorName)
      .max(MOST_FACTORS_PAIRED)
      .default([])
      .describe("Factors of which every two levels are contrasted."),
    contrasts: z
      .array(z.strictObject(sides).refine(areApart, APART))
      .max(MOST_COMPARISONS)
      .default([])
      .describe("Tests of whether two sides differ."),
    equivalences: z
      .array(z.strictObject({ ...sides, margin: marginSchema }).refine(areApart, APART))
      .max(MOST_COMPARISONS)
      .default([])
      .describe("Tests of whether two sides differ by less than a margin."),
  })
  .refine(
    ({ within, between }) => new Set([...within, ...between]).size === within.length + between.length,
    "a factor can be in the model only once",
  );

/** The model and the comparisons for one dependent variable. */
export type StatedTests = z.output<typeof statedTestsSchema>;

export const NO_TESTS: StatedTests = { within: [], between: [], pairwise: [], contrasts: [], equivalences: [] };

export function hasModel({ within, between }: StatedTests): boolean {
  return within.length + between.length > 0;
}

function hasComparisons({ pairwise, contrasts, equivalences }: StatedTests): boolean {
  return pairwise.length + contrasts.length + equivalences.length > 0;
}

export function hasTests(tests: StatedTests | undefined): tests is StatedTests {
  return tests !== undefined && (hasModel(tests) || hasComparisons(tests));
}

/** Each factor that the tests name, with any levels that they name of it. */
export function namesIn({ within, between, pairwise, contrasts, equivalences }: StatedTests): [string, string[]][] {
  return [
    ...[...within, ...between, ...pairwise].map((name): [string, string[]] => [name, []]),
    ...[...contrasts, ...equivalences].flatMap(({ first, second }) => [first, second].flatMap(levelsOnSide)),
  ];
}

export const preregistrationSchema = z
  .strictObject({
    hypotheses: z.array(line(2000)).max(MOST_HYPOTHESES).default([]).describe("Each hypothesis, in words."),
    participants: z.int().min(2).max(1_000_000).nullable().default(null).describe("How many are to be analysed."),
    sampling: z.string().max(5000).default("").describe("Why that many, and when recruiting stops."),
    tests: z
      .record(identifier, statedTestsSchema)
      .default({})
      .describe("The planned tests, under the id of each scale or driving measure."),
  })
  .describe("What is stated before any rating. Participants never see it.");

export type Preregistration = z.output<typeof preregistrationSchema>;
