import { z } from "zod";
import { viewSchema } from "@/lib/clip/view";
import { parseJsonFile } from "@/lib/json-file";
import { isHolder } from "@/lib/setting-paths";
import { ghostlapVersion } from "@/lib/version";
import { RATING_INPUTS } from "./inputs";

export const RATING_MODEL_FORMAT = 1;

const size = z.number().min(0);

const measureSchema = z
  .object({
    key: z.string(),
    unit: z.string(),
    weight: z.number().min(0, "must not be negative, or a worse motion could be rated higher"),
    /** The least and the most among the clips that were rated. */
    rated: z.object({ low: size, high: size }).refine(({ low, high }) => low <= high, "low is above high"),
  })
  .superRefine(({ key, unit }, context) => {
    const known = RATING_INPUTS.find((input) => input.key === key);
    const refuse = (field: string, message: string) => context.addIssue({ code: "custom", path: [field], message });
    if (!known) refuse("key", `this release has no measure ${JSON.stringify(key)}; the model may be from a newer one`);
    else if (known.unit !== unit) refuse("unit", `this release measures ${key} in ${known.unit}`);
  });

/** What rating a motion needs. The rest of the file is for people to read, and is passed over. */
const ratingModelSchema = z
  .object({
    format: z.literal(RATING_MODEL_FORMAT),
    release: z.string().regex(/^\d+\.\d+\.\d+/, "expected a version of Ghostlap, such as 0.1.0"),
    study: z.string(),
    stage: z.string(),
    simulated: z.boolean(),
    participants: z.int().min(1),
    scale: z
      .object({ id: z.string(), name: z.string(), min: z.number(), max: z.number() })
      .refine(({ min, max }) => min < max, "min must be below max"),
    /** How the clips were filmed. */
    views: z.array(viewSchema),
    flawless: z.number(),
    steepness: z.number().positive(),
    measures: z
      .array(measureSchema)
      .min(1)
      .refine((measures) => new Set(measures.map(({ key }) => key)).size === measures.length, "names a measure twice"),
    /** Half the width of a rating's 95% interval, before the doubt in the formula's own numbers widens it. */
    margin: size,
    /** Of `flawless`, `steepness` and the logarithm of each weight. */
    covariance: z.array(z.array(z.number())),
  })
  .refine(
    ({ covariance, measures }) => [covariance, ...covariance].every(({ length }) => length === measures.length + 2),
    {
      path: ["covariance"],
      error: "must have a row and a column for flawless, steepness and each measure",
    },
  )
  .refine(({ flawless, scale }) => flawless > scale.min && flawless <= scale.max, {
    path: ["flawless"],
    error: "must lie on the scale, above its lowest rating",
  })
  .refine(({ stage, simulated }) => simulated || stage !== "simulated", {
    path: ["simulated"],
    error: "must be true, since the stage is simulated",
  });

export type RatingModel = z.output<typeof ratingModelSchema>;

function isNewerRelease(release: unknown): boolean {
  const numbers = (version: string) => /^\d+\.\d+\.\d+/.exec(version)?.[0] ?? "";
  const own = numbers(ghostlapVersion());
  return typeof release === "string" && numbers(release).localeCompare(own, "en", { numeric: true }) > 0;
}

function refusing(field: string, message: string): z.ZodType<never> {
  return z.custom<never>(() => false, { path: [field], error: message });
}

/** A newer file is refused for being so, before any of its other differences. */
function schemaFor(value: unknown): z.ZodType<RatingModel> {
  const { format, release, measures }: Record<string, unknown> = isHolder(value) ? value : {};
  const newer = `this model is from a newer release of Ghostlap than ${ghostlapVersion()}; upgrade to use it`;
  if (typeof format === "number" && format > RATING_MODEL_FORMAT) return refusing("format", newer);
  if (isNewerRelease(release)) return refusing("release", newer);
  if (measures !== undefined) return ratingModelSchema;
  return refusing("measures", "missing, so this is no rating model; download model.json from a study's results");
}

export function readRatingModel(bytes: Uint8Array, name: string): RatingModel {
  return parseJsonFile(bytes, name, schemaFor);
}
