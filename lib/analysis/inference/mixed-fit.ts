import { itemAt } from "@/lib/arrays";
import { type Matrix, positiveInverse, times, transposed } from "@/lib/maths/matrix";
import { curvatureAt, minimise, type Objective } from "@/lib/maths/minimise";
import { sum } from "@/lib/maths/summary";
import { type OrdinalAnswers, ordinalLikelihood } from "./likelihood";
import { separation } from "./separation";
import { Untestable } from "./untestable";

export interface MixedFit {
  logLikelihood: number;
  sd: number;
  /** A coefficient for each row of the weights, and then the cuts. */
  estimates: Float64Array;
  covariance: Matrix;
  /** The log likelihood of the best model that lacks these coefficients. */
  without(isDropped: (coefficient: number) => boolean): number;
}

/** On the scale of log odds. Beyond it people's answers barely overlap, and ten nodes no longer give the integral. */
const LARGEST_SD = 10;
/** An estimate with a standard error this large is on its way to infinity. */
const LARGEST_SE = 100;
const LARGEST_LOG_ODDS = 15;
const NO_SD = 1e-3;
/** The likelihood is level in the deviation at 0, so no search starts there. */
const LEAST_STARTING_SD = 0.5;
const LEAST_SAMPLE_SD = 0.05;
/** Of participants. A sample saves time only where it is a small part of them. */
const SAMPLE_SIZE = 400;
const LEAST_STRIDE = 5;

const notConverged = (model: string) =>
  new Untestable(
    "no-convergence",
    `The fit of the ${model} did not converge. Try fewer factors, or main effects only.`,
  );

function pickSquare(matrix: Matrix, kept: readonly number[]): Matrix {
  return kept.map((row) => Float64Array.from(kept, (column) => matrix[row]?.[column] ?? 0));
}

/** For any rows of weights. A point is their coefficients, the cuts and the deviation, whose sign does not matter. */
function objectivesOf(answers: OrdinalAnswers, cells: number, categories: number): (rows: Matrix) => Objective {
  const counts = Array.from({ length: categories }, () => 0);
  for (const own of answers) for (const { category } of own) counts[category] = (counts[category] ?? 0) + 1;
  const likelihood = ordinalLikelihood(answers, cells, counts);
  return (rows) => {
    const byCell = transposed(rows, cells);
    return (point) => {
      const cuts = point.subarray(rows.length, -1);
      const { value, gradient } = likelihood({ locations: times(byCell, point), cuts, sd: point.at(-1) ?? 0 });
      const slopes = Float64Array.of(...times(rows, gradient.locations), ...gradient.cuts, gradient.sd);
      return { value: -value, gradient: slopes.map((slope) => -slope) };
    };
  };
}

const isModerate = (point: Float64Array): boolean => point.every((each) => Math.abs(each) < LARGEST_LOG_ODDS / 2);

/** Maximum likelihood. Each row of `weights` says how one coefficient moves each cell. `model` is for messages. */
export function fitMixed(answers: OrdinalAnswers, counts: readonly number[], weights: Matrix, model: string): MixedFit {
  const cells = itemAt(weights, 0).length;
  const objectiveWith = objectivesOf(answers, cells, counts.length);
  const stride = Math.floor(answers.length / SAMPLE_SIZE);
  const sample = answers.filter((_, person) => stride >= LEAST_STRIDE && person % stride === 0);
  const ofSample = sample.length > 0 ? objectivesOf(sample, cells, counts.length) : null;
  // A large study's search starts at the maximum of a sample, with the curvature there. It ends where it would have.
  const search = (rows: Matrix, start: Float64Array, curvature?: Matrix) => {
    const near = ofSample && minimise(ofSample(rows), start);
    if (!ofSample || !near?.converged || !isModerate(near.point) || Math.abs(near.point.at(-1) ?? 0) < LEAST_SAMPLE_SD)
      return minimise(objectiveWith(rows), start, curvature);
    const scale = answers.length / sample.length;
    const guess = curvatureAt(ofSample(rows), near.point).map((row) => row.map((each) => each * scale));
    return minimise(objectiveWith(rows), near.point, guess);
  };

  const objective = objectiveWith(weights);
  const plainCuts = counts
    .slice(1)
    .map((_, cut) => Math.log(sum(counts.slice(0, cut + 1)) / sum(counts.slice(cut + 1))));
  const { point, value, converged } = search(weights, Float64Array.of(...weights.map(() => 0), ...plainCuts, 1));
  const sd = Math.abs(point.at(-1) ?? 0);
  if (sd > LARGEST_SD) {
    const cause = "each participant's answers are all but fixed, so the participants' deviation has no bound";
    throw new Untestable("separation", `The ${model} has no estimates because of separation: ${cause}.`);
  }
  const curvature = curvatureAt(objective, point);
  const everything = [...point.keys()];
  // At 0 the deviation is independent of the rest, and may have no curvature of its own.
  const covariance = positiveInverse(pickSquare(curvature, sd < NO_SD ? everything.slice(0, -1) : everything));
  if (!converged || !covariance || covariance.some((row, index) => itemAt(row, index) > LARGEST_SE ** 2)) {
    if (isModerate(point)) throw notConverged(model);
    throw separation(model, "the factors sort some answers without any overlap");
  }

  return {
    logLikelihood: -value,
    sd: sd < NO_SD ? 0 : sd,
    estimates: point.slice(0, -1),
    covariance: pickSquare(covariance, everything.slice(0, -1)),
    without(isDropped) {
      const kept = everything.filter((index) => index >= weights.length || !isDropped(index));
      const start = Float64Array.from(kept, (index) => itemAt(point, index));
      if (sd < LEAST_STARTING_SD) start[start.length - 1] = LEAST_STARTING_SD;
      const smaller = weights.filter((_, index) => !isDropped(index));
      const fit = search(smaller, start, pickSquare(curvature, kept));
      if (!fit.converged || fit.value < value - 1e-6) throw notConverged(model);
      return -fit.value;
    },
  };
}
