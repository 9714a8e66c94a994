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
  name: line(120).describe("Its name in results and exports. Participants never see it."),
  family: line(80).nullable().default(null).describe("Conditions that differ in one number share a family."),
  level: z.number().min(-1e9).max(1e9).nullable().default(null).describe("The number that differs within its family."),
  role: z
    .enum(["test", "hidden-benchmark", "attention-low", "attention-high"])
    .default("test")
    .describe("An attention clip is obviously bad (low) or obviously good (high)."),
  clips: z.array(clipSourceSchema).min(1).max(50).describe("Each is a recipe or a video."),
  clipsShown: count(1, 50)
    .nullable()
    .default(null)
    .describe("How many of the clips each participant sees. Fewer than all rotates them across participants."),
  view: viewSchema.nullable().default(null).describe("Replaces the protocol's view."),
  factors: z
    .record(line(40), factorValueSchema)
    .optional()
    .describe("Its value of each factor, by the factor's name. Each is a column of ratings.csv."),
});

export const MOST_GROUPS = 20;

const groupSchema = z.strictObject({
  name: line(80).describe("Its name in results and exports. Participants never see it."),
  conditions: z
    .array(line(120))
    .max(CONDITIONS_LIMIT)
    .optional()
    .describe("The names of the conditions that it sees. Left out, it sees them all."),
  instructions: z.string().max(20_000).optional().describe("What it reads in place of the protocol's instructions."),
});

const blocksSchema = z.strictObject({
  by: line(40).describe("A factor. The conditions that share a value of it are shown together."),
  pages: z
    .array(
      z.strictObject({
        value: line(120).describe("One value of the factor."),
        text: z.string().max(20_000).describe("The text before that value's block."),
      }),
    )
    .max(CONDITIONS_LIMIT)
    .optional()
    .describe("What the page before a block says, in Markdown."),
});

const familySchema = z.strictObject({
  name: line(80).describe("The family, as its conditions name it."),
  direction: z.enum(["falling", "rising"]).default("falling").describe("How ratings move as the level grows."),
  unit: z.string().trim().max(20).default("").describe("The unit of its levels, such as ms."),
});

const wordsSchema = z.strictObject(
  Object.fromEntries(Object.entries(DEFAULT_WORDS).map(([key, text]) => [key, line(1000).default(text)])) as {
    [Key in keyof Words]: z.ZodDefault<z.ZodString>;
  },
);

/** The methods are declared a floor above, and so are the instructions that go with the usual one. */
export const protocolFields = (method: z.ZodDefault<z.ZodType<string, string>>, instructions: string) =>
  z.strictObject({
    format: z
      .literal(1, "this protocol is from a newer release of Ghostlap")
      .default(1)
      .describe("The version of this file's format."),
    method,
    seed: count(0, 2 ** 31 - 1)
      .default(1)
      .describe("Seeds the participants' orders."),
    view: viewSchema.prefault({}),
    conditions: z
      .array(conditionSchema)
      .min(1)
      .max(CONDITIONS_LIMIT, `at most ${CONDITIONS_LIMIT} conditions are allowed`)
      .describe("What is put before participants."),
    families: z
      .array(familySchema)
      .max(CONDITIONS_LIMIT)
      .default([])
      .describe("The direction and unit of each family. One that is not listed is falling."),
    groups: z
      .array(groupSchema)
      .min(1)
      .max(MOST_GROUPS)
      .optional()
      .describe("Makes a between-subject design. Each participant is assigned to one group."),
    blocks: blocksSchema.optional().describe("Parts the session into blocks, whose order is counterbalanced."),
    repeats: count(0, 50).default(0).describe("Trials shown again at the end, to measure a rater's consistency."),
    pairsShown: count(1, 500)
      .nullable()
      .default(null)
      .describe("For the pair method, how many pairs each participant sees. Null is all of them."),
    adaptive: adaptiveSchema.optional(),
    practice: z
      .array(clipSourceSchema)
      .max(10)
      .default([])
      .describe("Recipes or videos that come first, and do not count in the results."),
    benchmark: z
      .strictObject({
        recipe: clipSourceSchema.describe("A recipe or a video of the undisturbed drive."),
        every: count(1, 1000).describe("It is shown again after this many trials."),
        // Never defaulted, so that a protocol frozen without it keeps its hash and its practice.
        beforePractice: z.boolean().optional().describe("Also shows it before the first practice clip, in that trial."),
      })
      .nullable()
      .default(null)
      .describe("For the single method, the announced benchmark. It comes before the first test trial."),
    breakEvery: count(1, 1000).nullable().default(null).describe("Offers a break after this many trials."),
    instructedAnswers: count(0, 10)
      .default(0)
      .describe("Trials that also ask for a stated answer, to check attention."),
    scales: z
      .array(scaleSchema)
      .min(1)
      .max(6)
      .default(PAPER_SCALES)
      .describe("The questions after each trial. Left out, they are Player Smoothness and Motion Accuracy."),
    continuous: z
      .enum(["levels", "slider", "off"])
      .default("levels")
      .describe("Feedback while a clip plays: Poor, Ok and Good, a slider, or none."),
    comments: z.boolean().default(true).describe("Offers a comment box after each clip."),
    questionnaires: z
      .strictObject({
        before: z.array(questionSchema).max(MOST_QUESTIONS).default([]).describe("Asked before the clips."),
        after: z.array(questionSchema).max(MOST_QUESTIONS).default([]).describe("Asked after the last trial."),
      })
      .prefault({})
      .describe("Questions that describe the participants."),
    ...CLEARANCE_FIELDS,
    device: z
      .strictObject({
        minWidth: count(0, 4000).default(768).describe("The window's least width, in CSS pixels."),
        minHeight: count(0, 4000).default(520).describe("The window's least height, in CSS pixels."),
        minFrameRate: count(1, 240).default(20).describe("The fewest frames a second that the device may draw."),
      })
      .prefault({})
      .describe("What a device needs in order to pass the device check."),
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
        consent: markdown(USUAL_CONSENT).describe("The first page. Nothing is stored until the participant consents."),
        instructions: markdown(instructions).describe("Left out, they are written to fit the method."),
        debrief: markdown(USUAL_DEBRIEF).describe("Shown at the end, with the completion code."),
      })
      .prefault({})
      .describe("The longer texts, in Markdown."),
    words: wordsSchema
      .prefault({})
      .describe("Replaces any fixed phrase that participants see. An exported protocol lists them all."),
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
