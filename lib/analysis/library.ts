import { InputError } from "@/lib/input-error";
import { analyse as analyseRatings } from "./analyse";
import { type ChoicesAnalysis, type FileOptions, type RatingsAnalysis, readAndAnalyse } from "./analyse-file";
import type { AnalysisOptions, Rating } from "./types";

/** A script may be in plain JavaScript, where a misnamed key would otherwise be scored as a stimulus called "undefined". */
function checked(row: Rating, index: number): Rating {
  const nameOf = (key: "participant" | "stimulus"): string => {
    const name: unknown = row?.[key];
    if ((typeof name === "string" && name !== "") || typeof name === "number") return String(name);
    throw new InputError(`ratings[${index}].${key}: expected a name`);
  };
  const named = { ...row, participant: nameOf("participant"), stimulus: nameOf("stimulus") };
  if (!Number.isFinite(row.rating)) throw new InputError(`ratings[${index}].rating: expected a number`);
  if (!Number.isFinite(row.level ?? 0)) throw new InputError(`ratings[${index}].level: expected a number`);
  return named;
}

/** What `ghostlap analyse --json` prints for a table of these rows. As there, no scale is assumed. */
export function analyse(ratings: readonly Rating[], options: AnalysisOptions = {}): RatingsAnalysis {
  const analysis = analyseRatings(ratings.map(checked), { ...options, scale: options.scale ?? null });
  return { ...analysis, source: { layout: "long", stage: null, warnings: [] } };
}

/** What `ghostlap analyse --json` prints for a file with these bytes. `name` is for messages. */
export async function analyseFile(
  bytes: Uint8Array,
  name: string,
  options?: FileOptions,
): Promise<RatingsAnalysis | ChoicesAnalysis> {
  return (await readAndAnalyse(bytes, name, options)).results;
}
