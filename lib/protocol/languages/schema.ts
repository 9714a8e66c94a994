import { z } from "zod";

export const LANGUAGES_LIMIT = 24;

export const languageTag = z
  .string()
  .regex(/^[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}$/, "use a language tag such as en or pt-BR");

export const languagesSchema = z
  .array(languageTag)
  .min(1)
  .max(LANGUAGES_LIMIT)
  .refine((tags) => new Set(tags.map((tag) => tag.toLowerCase())).size === tags.length, "a language is listed twice")
  .describe(
    "Those that participants choose from. The first is for anyone whose link and browser propose none of them.",
  );

const wording = z.union([z.string().max(20_000), z.array(z.string().max(1000)).max(50)]);

/** A text, or the labels of a scale or a question, which are translated together. */
export type Wording = z.output<typeof wording>;

const lengthOf = (text: Wording): number | null => (Array.isArray(text) ? text.length : null);

const translationSchema = z
  .strictObject({
    original: wording.describe("What was translated. Once the protocol says something else, the translation is stale."),
    text: wording.describe("Empty while it is missing."),
    shipped: z
      .literal(true)
      .optional()
      .describe("It is Ghostlap's own, by a language model, and nobody has checked it."),
  })
  .refine(({ original, text }) => lengthOf(original) === lengthOf(text), {
    path: ["text"],
    message: "give one text for a text, and one label for each of the original's",
  });

export type Translation = z.output<typeof translationSchema>;

/** By the key of a text. */
export type Translations = Record<string, Translation>;

export const translationsSchema = z
  .record(languageTag, z.record(z.string().max(200), translationSchema))
  .describe("By language, then by text, such as pages/consent. Saving adds an entry for every text that needs one.");
