import { InputError } from "@/lib/input-error";
import { type RatingModel, readRatingModel } from "@/lib/replication/rating/model-file";
import { checkOnScale } from "@/lib/replication/rating/rate";
import { readInputFile } from "./files";

export interface RatingFlags {
  model?: string;
  minRating?: string;
}

export async function readRatingFlags(flags: RatingFlags): Promise<{ model?: RatingModel; minRating?: number }> {
  if (flags.model === undefined) {
    if (flags.minRating === undefined) return {};
    throw new InputError("--min-rating needs --model. Ghostlap ships no model: download one from a study's results");
  }
  const model = readRatingModel(await readInputFile(flags.model), flags.model);
  if (flags.minRating === undefined) return { model };
  // A CI variable that is not set gives an empty text, which Number takes for 0.
  const minRating = flags.minRating.trim() === "" ? Number.NaN : Number(flags.minRating);
  checkOnScale(model, minRating, `--min-rating ${flags.minRating}`.trim());
  return { model, minRating };
}
