import { z } from "zod";
import { VIDEO_CODECS, type VideoCodec } from "@/lib/clip/video";
import { CLIP_LIMIT_SECONDS } from "@/lib/limits";
import { ARTEFACT_MEASURES } from "@/lib/replication/artefacts";
import { MEASURES } from "@/lib/replication/measures/measures";
import { type Recipe, recipeSchema } from "@/lib/replication/recipe";
import { logParameters } from "@/lib/replication/traces/settings";
import { isHolder } from "@/lib/setting-paths";

const asset = z
  .string()
  .regex(/^[0-9a-f]{64}$/, "an upload's hash is 64 small hexadecimal digits")
  .describe("The hash of a file in the library.");

const videoFileSchema = z
  .strictObject({
    asset,
    codec: z.enum(Object.keys(VIDEO_CODECS) as VideoCodec[]).optional(),
    width: z.int().min(1).optional(),
    height: z.int().min(1).optional(),
    frameRate: z.number().min(0).optional(),
    frames: z.int().min(1).optional(),
    seconds: z.number().min(0.1).max(CLIP_LIMIT_SECONDS).optional(),
    bytes: z.int().min(1).optional(),
  })
  .describe("Give only `asset`. The server writes the rest as it saves a study.");

export const givenMeasureSchema = z.number().min(-1e12).max(1e12);

export const videoClipSchema = z
  .strictObject({
    video: videoFileSchema,
    benchmark: videoFileSchema.optional().describe("The same scene undisturbed, for a method that shows both."),
    log: z
      .strictObject({ kind: z.literal("log").default("log"), asset, ...logParameters })
      .optional()
      .describe("The game's log of the same run, for its measures. `fromSeconds` is where the video starts in it."),
    measures: z
      .partialRecord(z.enum([...MEASURES, ...ARTEFACT_MEASURES].map(({ key }) => key)), givenMeasureSchema)
      .optional()
      .describe("By their keys in ratings.csv. They come before the log's."),
  })
  .meta({ title: "video" });

export type VideoFile = z.output<typeof videoFileSchema>;
export type VideoClip = z.output<typeof videoClipSchema>;

/** Where a protocol's clip comes from. */
export type ClipSource = Recipe | VideoClip;

export const isVideo = (clip: ClipSource): clip is VideoClip => "video" in clip;
export const isRecipe = (clip: ClipSource): clip is Recipe => !isVideo(clip);

/** For a video in a protocol that no server has saved yet. */
const USUAL_SECONDS = 20;

export function secondsOfClip(clip: ClipSource): number {
  return isVideo(clip) ? (clip.video.seconds ?? USUAL_SECONDS) : clip.seconds;
}

type EitherSource = z.ZodUnion<[typeof recipeSchema, typeof videoClipSchema]>;

// A plain union would try both, and its error would not name the faulty field.
const ChosenByShape = z.core.$constructor<EitherSource>("ClipSource", (schema, definition) => {
  z.ZodUnion.init(schema, definition);
  schema._zod.parse = (payload, context) =>
    (isHolder(payload.value) && "video" in payload.value ? videoClipSchema : recipeSchema)._zod.run(payload, context);
});

export const clipSourceSchema = new ChosenByShape({ type: "union", options: [recipeSchema, videoClipSchema] });
