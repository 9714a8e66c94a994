import { itemAt } from "@/lib/arrays";
import { boundedLeastSquares, type Residual, type Unknown } from "@/lib/maths/least-squares";
import { dot, positiveInverse, times, transposed } from "@/lib/maths/matrix";
import { mean } from "@/lib/maths/summary";

export const FORMULA_STATEMENT = [
  "severity = the sum of weight × measure",
  "rating = min + (flawless − min) / (1 + severity ^ steepness)",
];

/** No weight is negative, so no measure can grow and raise the rating. */
export interface RatingFormula {
  /** The bottom of the scale. */
  min: number;
  /** The rating of a motion with no artefact. */
  flawless: number;
  steepness: number;
  /** One for each measure. */
  weights: readonly number[];
}

export interface RatedSizes {
  /** One for each measure. */
  sizes: readonly number[];
  rating: number;
}

export function ratingBy({ min, flawless, steepness, weights }: RatingFormula, sizes: readonly number[]): number {
  return min + (flawless - min) / (1 + dot(weights, sizes) ** steepness);
}

/** Keeps the slopes finite at a severity of 0. */
const LEAST_SEVERITY = 1e-12;

/** How the rating moves with `flawless`, with `steepness` and with the logarithm of each weight. */
export function slopesOf({ min, flawless, steepness, weights }: RatingFormula, sizes: readonly number[]): number[] {
  const severity = Math.max(dot(weights, sizes), LEAST_SEVERITY);
  const quality = 1 / (1 + severity ** steepness);
  const fall = -(flawless - min) * quality * (1 - quality);
  const byWeight = weights.map((weight, at) => (fall * steepness * weight * itemAt(sizes, at)) / severity);
  return [quality, fall * Math.log(severity), ...byWeight];
}

const STEEPNESS: Unknown = { start: 1, least: 0.3, most: 4 };
/**
 * Artefacts come together, so many sets of weights fit about equally well, and some of those ignore an artefact that
 * is plain to see. So log weights, in units of each measure's negligible size, are taken to lie about this far from
 * their mean unless the ratings say otherwise.
 */
const WEIGHT_SPREAD = 1.5;
/** What the fit expects to miss a condition by, as a share of the scale. */
const USUAL_MISS = 0.06;
/** Beyond this many logarithms from where it starts, a weight is as good as 0 or infinite. */
const WEIGHT_REACH = 12;

/** The slopes of each weighed measure's distance from the mean log weight, in spreads. */
function pullSlopes(isWeighed: readonly boolean[]): number[][] {
  const count = isWeighed.filter(Boolean).length;
  return isWeighed.map((own, at) => [
    0,
    0,
    ...isWeighed.map((other, place) => (own && other ? (Number(place === at) - 1 / count) / WEIGHT_SPREAD : 0)),
  ]);
}

/** By least squares. A measure that never passes its `negligible` size gets no weight, since it is only noise. */
export function fitFormula(
  rated: readonly RatedSizes[],
  negligible: readonly number[],
  { min, max }: { min: number; max: number },
): RatingFormula {
  const isWeighed = negligible.map((least, at) => rated.some(({ sizes }) => itemAt(sizes, at) > least));
  const even = negligible.map((least, at) => (isWeighed[at] ? 1 / least : 0));
  const usual = mean(rated.map(({ sizes }) => dot(even, sizes)));
  const formulaAt = ([flawless = max, steepness = 1, ...logs]: readonly number[]): RatingFormula => ({
    min,
    flawless,
    steepness,
    weights: even.map((weight, at) => weight && (weight / usual) * Math.exp(itemAt(logs, at))),
  });
  const miss = USUAL_MISS * (max - min);
  const pulls = pullSlopes(isWeighed).map((slopes) => slopes.map((slope) => miss * slope));
  const residualsAt = (values: readonly number[]): Residual[] => {
    const formula = formulaAt(values);
    return [
      ...rated.map(({ sizes, rating }) => ({
        value: ratingBy(formula, sizes) - rating,
        slopes: slopesOf(formula, sizes),
      })),
      ...pulls.map((slopes) => ({ value: dot(slopes, values), slopes })),
    ];
  };
  const flawless = { start: max, least: min + miss, most: max };
  const logWeights = even.map(() => ({ start: 0, least: -WEIGHT_REACH, most: WEIGHT_REACH }));
  return formulaAt(boundedLeastSquares([flawless, STEEPNESS, ...logWeights], residualsAt));
}

/**
 * The covariance of the numbers that `slopesOf` goes by, where a condition is typically missed by `miss`. Along a mix
 * of artefacts that no rated clip had, it is as wide as the weights' spread.
 */
export function covarianceOf(formula: RatingFormula, rated: readonly RatedSizes[], miss: number): number[][] {
  const rows = [
    ...rated.map(({ sizes }) => slopesOf(formula, sizes).map((slope) => slope / miss)),
    ...pullSlopes(formula.weights.map((weight) => weight > 0)),
  ];
  // What little is known beforehand keeps it finite: the scale's length, the steepness's bounds and the weights' reach.
  const widest = [formula.flawless - formula.min, STEEPNESS.most, ...formula.weights.map(() => WEIGHT_REACH)];
  const columns = transposed(rows.map((row) => Float64Array.from(row)));
  const precision = columns.map((column, at) => {
    const row = times(columns, column);
    return row.with(at, itemAt(row, at) + 1 / itemAt(widest, at) ** 2);
  });
  const covariance = positiveInverse(precision);
  if (!covariance) throw new Error("The rating model's precision is not positive.");
  return covariance.map((row) => [...row]);
}
