import { z } from "zod";
import { viewSchema } from "@/lib/clip/view";
import { CONDITIONS_LIMIT } from "@/lib/limits";
import { INTERVAL_METHODS, type IntervalMethod, UNNAMED_INTERVALS } from "@/lib/maths/bend";
import { recordSchema } from "@/lib/replication/plugins/declared";
import { adaptiveSchema } from "./adaptive";
import { CLEARANCE_FIELDS } from "./clearance-schema";
import { line } from "./fields";
import { languagesSchema, languageTag, translationsSchema } from "./languages/schema";
import { USUAL_CONSENT, USUAL_DEBRIEF } from "./pages";
import { preregistrationSchema } from "./preregistration";
import { MOST_QUESTIONS, questionSchema } from "./questions";
import { PAPER_SCALES, scaleSchema } from "./scales";
import { clipSourceSchema } from "./video-clip";
import type { Words } from "./words";
import { DEFAULT_WORDS } from "./words";

export const EXCLUSION_RULES = ["bt500", "correlation", "inconsistency", "attention", "playback", "too-fast"] as const;

const count = (least: number, most: number): z.ZodInt => z.int().min(least).max(most);
const markdown = (text: string): z.ZodDefault<z.ZodString> => z.string().max(20_000).default(text);

const factorValueSchema = z.union([z.number().min(-1e12).max(1e12), line(120), z.boolean()]);
export type FactorValue = z.output<typeof factorValueSchema>;

export const conditionSchema = z.strictObject({
  name: line(120),
  family: line(80).nullable().default(null).describe("Conditions that differ in one number share a family."),
  level: z.number().min(-1e9).max(1e9).nullable().default(null).describe("That number."),
  role: z
    .enum(["test", "hidden-benchmark", "attention-low", "attention-high"])
    .default("test")
    .describe("An attention clip is obviously bad (low) or obviously good (high)."),
  clips: z.array(clipSourceSchema).min(1).max(50),
  clipsShown: count(1, 50)
    .nullable()
    .default(null)
    .describe("How many of the clips each participant sees. Fewer than all rotates them across participants."),
  view: viewSchema.nullable().default(null).describe("Replaces the protocol's view."),
  factors: z
    .record(line(40), factorValueSchema)
    .optional()
    .describe("What it was made from, by name. Each is a column of ratings.csv."),
});

export const MOST_GROUPS = 20;

const groupSchema = z.strictObject({
  name: line(80),
  conditions: z.array(line(120)).max(CONDITIONS_LIMIT).optional().describe("By name. Left out, it has them all."),
  instructions: z.string().max(20_000).optional().describe("In place of the protocol's."),
});

const blocksSchema = z.strictObject({
  by: line(40).describe("A factor. The conditions that share a value of it are shown together."),
  pages: z
    .array(z.strictObject({ value: line(120), text: z.string().max(20_000) }))
    .max(CONDITIONS_LIMIT)
    .optional()
    .describe("What the page before a block says, in Markdown."),
});

const familySchema = z.strictObject({
  name: line(80),
  direction: z.enum(["falling", "rising"]).default("falling").describe("How ratings move as the level grows."),
  unit: z.string().trim().max(20).default(""),
});

const wordsSchema = z.strictObject(
  Object.fromEntries(Object.entries(DEFAULT_WORDS).map(([key, text]) => [key, line(1000).default(text)])) as {
    [Key in keyof Words]: z.ZodDefault<z.ZodString>;
  },
);

/** The methods are declared a floor above, and so are the instructions that go with the usual one. */
export const protocolFields = (method: z.ZodDefault<z.ZodType<string, string>>, instructions: string) =>
  z.strictObject({
    format: z.literal(1, "this protocol is from a newer release of Ghostlap").default(1),
    method,
    seed: count(0, 2 ** 31 - 1)
      .default(1)
      .describe("Seeds the participants' orders."),
    view: viewSchema.prefault({}),
    conditions: z
      .array(conditionSchema)
      .min(1)
      .max(CONDITIONS_LIMIT, `at most ${CONDITIONS_LIMIT} conditions are allowed`),
    families: z.array(familySchema).max(CONDITIONS_LIMIT).default([]).describe("A family left out is falling."),
    groups: z.array(groupSchema).min(1).max(MOST_GROUPS).optional().describe("Each participant is assigned to one."),
    blocks: blocksSchema.optional(),
    repeats: count(0, 50).default(0).describe("Trials shown again at the end, to measure a rater's consistency."),
    pairsShown: count(1, 500)
      .nullable()
      .default(null)
      .describe("For the pair method, how many pairs each participant sees. Null is all of them."),
    adaptive: adaptiveSchema.optional(),
    practice: z.array(clipSourceSchema).max(10).default([]),
    benchmark: z
      .strictObject({
        recipe: clipSourceSchema,
        every: count(1, 1000),
        // Never defaulted, so that a protocol frozen without it keeps its hash and its practice.
        beforePractice: z.boolean().optional().describe("Also shows it before the first practice clip, in that trial."),
      })
      .nullable()
      .default(null)
      .describe("For the single method, an announced benchmark: first, and again after this many trials."),
    breakEvery: count(1, 1000).nullable().default(null).describe("Offers a break after this many trials."),
    instructedAnswers: count(0, 10)
      .default(0)
      .describe("Trials that also ask for a stated answer, to check attention."),
    scales: z.array(scaleSchema).min(1).max(6).default(PAPER_SCALES),
    continuous: z.enum(["levels", "slider", "off"]).default("levels"),
    comments: z.boolean().default(true).describe("Offers a comment box after each clip."),
    questionnaires: z
      .strictObject({
        before: z.array(questionSchema).max(MOST_QUESTIONS).default([]),
        after: z.array(questionSchema).max(MOST_QUESTIONS).default([]),
      })
      .prefault({}),
    ...CLEARANCE_FIELDS,
    device: z
      .strictObject({
        minWidth: count(0, 4000).default(768),
        minHeight: count(0, 4000).default(520),
        minFrameRate: count(1, 240).default(20),
      })
      .prefault({}),
    exclude: z
      .array(z.enum(EXCLUSION_RULES))
      .max(EXCLUSION_RULES.length)
      .default([])
      .describe("Raters flagged by these rules are left out of the results."),
    // Never defaulted, so that a protocol frozen without it keeps its hash and its intervals.
    intervals: z
      .enum(INTERVAL_METHODS)
      .optional()
      .describe("Whether intervals for levels allow for a bend between two tested levels. Left out, it is straight."),
    preregistration: preregistrationSchema.optional(),
    language: languageTag.default("en").describe("The language in which the protocol's own texts are written."),
    languages: languagesSchema.optional(),
    translations: translationsSchema.optional(),
    pages: z
      .strictObject({
        consent: markdown(USUAL_CONSENT),
        instructions: markdown(instructions),
        debrief: markdown(USUAL_DEBRIEF),
      })
      .prefault({}),
    words: wordsSchema.prefault({}),
    // Never defaulted, so that a protocol without plug-ins keeps its hash.
    plugins: z
      .array(recordSchema)
      .max(100)
      .optional()
      .describe("The plug-ins that its recipes name. The server writes this as it saves and opens a study."),
  });

export type Protocol = z.output<ReturnType<typeof protocolFields>>;
export type ProtocolInput = z.input<ReturnType<typeof protocolFields>>;
export type Group = z.output<typeof groupSchema>;
export type Condition = z.output<typeof conditionSchema>;

export const plannedIntervals = ({ intervals }: Protocol): IntervalMethod => intervals ?? UNNAMED_INTERVALS;
