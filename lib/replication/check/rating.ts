import { allOf } from "@/lib/plain-words";
import { ARTEFACTS, type ArtefactLevels } from "../artefacts";
import type { RatingModel } from "../rating/model-file";
import { type OutsideRange, type PredictedRating, rateMotion } from "../rating/rate";
import { outsideText, ratingText } from "../rating/wording";
import { type Limits, withoutIgnored } from "./limits";
import { carText } from "./wording";

export interface RatingOptions {
  model?: RatingModel;
  minRating?: number;
}

interface MeasuredCar {
  car: string;
  levels: ArtefactLevels;
  baselineLevels: ArtefactLevels | null;
}

export interface FileRating {
  /** Of the car that is rated lowest. Null if any car is outside the range that was rated. */
  rating: PredictedRating | null;
  baselineRating: PredictedRating | null;
  outside: (OutsideRange & { car: string })[];
  cars: { car: string; rating: PredictedRating | null }[];
  /** Null if there is no rating to keep. No rating does not keep one. */
  passed: boolean | null;
  message: string;
}

/** Null if there is one that could not be rated. */
export function lowestOf(ratings: readonly (PredictedRating | null)[]): PredictedRating | null {
  const known = ratings.filter((rating) => rating !== null);
  return known.length < ratings.length ? null : (known.sort((one, other) => one.value - other.value)[0] ?? null);
}

function messageOf({ rating, baselineRating, outside, cars, passed }: Omit<FileRating, "message">, minRating?: number) {
  const on = (car = "") => (cars.length > 1 ? ` (${carText(car)})` : "");
  const before = baselineRating ? ` The baseline's is ${ratingText(baselineRating)}.` : "";
  if (!rating) {
    const largestFirst = outside.toSorted((one, other) => other.value - one.value);
    const worst = ARTEFACTS.flatMap(({ key }) => largestFirst.find(({ measure }) => measure === key) ?? []);
    const causes = worst.map((each) => `${outsideText(each)}${on(each.car)}.`).join(" ");
    return `No rating, since the motion is outside the range that was rated. ${causes}${before}`;
  }
  const lowest = cars.find((each) => each.rating === rating)?.car ?? "";
  const whose = cars.length > 1 ? `The lowest rating, of ${carText(lowest)},` : "The rating";
  const gate = passed === null ? "" : passed ? `, which reaches ${minRating}` : `, which is under ${minRating}`;
  return `${whose} is ${ratingText(rating)}${gate}.${before}`;
}

export function rateCars(
  checked: readonly MeasuredCar[],
  model: RatingModel,
  { minRating, limits }: RatingOptions & { limits?: Limits },
): FileRating {
  const rate = (levels: ArtefactLevels) => rateMotion(model, withoutIgnored(model, limits, levels));
  const rated = checked.map(({ car, levels }) => ({ car, ...rate(levels) }));
  const rating = lowestOf(rated.map((each) => each.rating));
  const facts = {
    rating,
    baselineRating: lowestOf(checked.map(({ baselineLevels }) => baselineLevels && rate(baselineLevels).rating)),
    outside: rated.flatMap(({ car, outside }) => outside.map((each) => ({ car, ...each }))),
    cars: rated.map((each) => ({ car: each.car, rating: each.rating })),
    passed: minRating === undefined ? null : rating !== null && rating.value >= minRating,
  };
  return { ...facts, message: messageOf(facts, minRating) };
}

export function notesOnRating(cars: readonly MeasuredCar[], { measures }: RatingModel): string[] {
  const unmeasured = ARTEFACTS.filter(
    ({ key }) =>
      measures.some((measure) => measure.key === key && measure.weight > 0) &&
      cars.some(({ levels }) => levels[key] === null),
  );
  if (unmeasured.length === 0) return [];
  const names = allOf(unmeasured.map(({ label }) => label.toLowerCase()));
  const needs = allOf(unmeasured.flatMap((artefact) => artefact.needs ?? []));
  return [`Without ${needs}, ${names} cannot be measured. The rating assumes none, and may be too high.`];
}
