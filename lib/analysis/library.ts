import { InputError } from "@/lib/input-error";
import { analyseCoded } from "./analyse";
import { type ChoicesAnalysis, type FileOptions, type RatingsAnalysis, readAndAnalyse } from "./analyse-file";
import { levelIn } from "./inference/design";
import { inferRequested, requestedFactors, withRatingTests } from "./inference/requested";
import type { FactorLevel, Inference, InferenceOptions, Observation, Outcome } from "./inference/types";
import { codeRatings } from "./ratings/coded-ratings";
import type { AnalysisOptions, Rating } from "./types";

/** A rating with a key for each factor. Their levels name the stimulus, unless it has a name of its own. */
export type FactorialRating = Pick<Rating, "participant" | "rating"> & Record<string, FactorLevel | null | undefined>;

/** A script may be in plain JavaScript, where a misnamed key would otherwise be scored as a stimulus called "undefined". */
function checkedName(name: unknown, place: string): string {
  if ((typeof name === "string" && name !== "") || typeof name === "number") return String(name);
  throw new InputError(`${place}: expected a name`);
}

/** The row's levels of these factors, from its own keys or from its `factors`. */
function levelsOf(row: Rating | FactorialRating, names: readonly string[]): Record<string, string> {
  const own = Object.assign({}, row, row?.factors as Rating["factors"]) as FactorialRating;
  return Object.fromEntries(
    names.flatMap((name) => {
      const level = levelIn(own, name);
      return level === undefined ? [] : [[name, level]];
    }),
  );
}

function checkedRatings(rows: readonly (Rating | FactorialRating)[], options: InferenceOptions): Rating[] {
  const names = requestedFactors(options);
  const naming = options.within?.length ? options.within : names;
  return rows.map((row, index) => {
    const place = `ratings[${index}]`;
    const factors = names.length > 0 ? levelsOf(row, names) : undefined;
    const participant = checkedName(row?.participant, `${place}.participant`);
    const ofLevels = () => naming.flatMap((name) => levelIn(factors ?? {}, name) ?? []).join(" ");
    const stimulus = checkedName(row.stimulus ?? ofLevels(), `${place}.stimulus`);
    if (!Number.isFinite(row.rating)) throw new InputError(`${place}.rating: expected a number`);
    if (!Number.isFinite(row.level ?? 0)) throw new InputError(`${place}.level: expected a number`);
    return { ...row, participant, stimulus, factors };
  });
}

/** What `ghostlap analyse --json` prints for a table of these rows. As there, no scale is assumed. */
export function analyse(ratings: readonly Rating[], options?: AnalysisOptions & InferenceOptions): RatingsAnalysis;
/** Where the options name factors, a rating needs no stimulus. */
export function analyse(
  ratings: readonly (Rating | FactorialRating)[],
  options: AnalysisOptions & InferenceOptions & ({ within: readonly string[] } | { between: readonly string[] }),
): RatingsAnalysis;
export function analyse(
  ratings: readonly (Rating | FactorialRating)[],
  options: AnalysisOptions & InferenceOptions = {},
): RatingsAnalysis {
  const coded = codeRatings(checkedRatings(ratings, options));
  const analysis = analyseCoded(coded, { ...options, scale: options.scale ?? null });
  return { ...withRatingTests(analysis, coded, options), source: { layout: "long", stage: null, warnings: [] } };
}

/** The tests alone. The value of a choice is 1 or 0, and that of a tie 0.5. */
export function infer(
  answers: readonly Observation[],
  options: InferenceOptions,
  outcome: Outcome = "rating",
): Inference {
  if (outcome !== "rating" && outcome !== "choice") throw new InputError('outcome: expected "rating" or "choice"');
  const checked = answers.map((answer, index) => {
    const place = `answers[${index}]`;
    const participant = checkedName(answer?.participant, `${place}.participant`);
    if (!Number.isFinite(answer.value)) throw new InputError(`${place}.value: expected a number`);
    if (outcome === "choice" && ![0, 0.5, 1].includes(answer.value))
      throw new InputError(`${place}.value: expected 1, 0, or 0.5 for a tie`);
    if (typeof answer.factors !== "object" || answer.factors === null)
      throw new InputError(`${place}.factors: expected an object, with the level of each factor`);
    return { participant, value: answer.value, factors: answer.factors };
  });
  return inferRequested(checked, options, outcome);
}

/** What `ghostlap analyse --json` prints for a file with these bytes. `name` is for messages. */
export async function analyseFile(
  bytes: Uint8Array,
  name: string,
  options?: FileOptions,
): Promise<RatingsAnalysis | ChoicesAnalysis> {
  return (await readAndAnalyse(bytes, name, options)).results;
}
