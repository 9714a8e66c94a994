import { mean, sum, sumOfSquares, TOLERANCE } from "@/lib/maths/summary";
import { tTail } from "@/lib/maths/tails";
import type { ArtefactKey } from "../artefacts";
import type { Artefact } from "../artefacts/artefact";
import { GENTLE } from "../artefacts/demands";
import type { CarSurvey } from "../artefacts/survey";
import { levelOf } from "../artefacts/tally";
import { clamp } from "../state";

/** Frames are far from independent, and blocks of a few seconds nearly so (the method of batch means). */
const BLOCKS = { seconds: 2, fewest: 4, most: 40 };
/** As a share of the usual least rise. It is added before the logarithm, so that nothing and next to nothing are alike. */
const FLOOR = 0.5;

interface Estimate {
  mean: number;
  /** Of that mean. */
  variance: number;
  degreesOfFreedom: number;
}

/** What is left of the values' sum of squares about their line through a covariate. */
function unexplained(values: number[], covariate: number[]): number {
  const [centre, spread] = [mean(covariate), sumOfSquares(covariate)];
  const product = sum(values.map((value, block) => value * ((covariate[block] ?? 0) - centre)));
  return Math.max(0, sumOfSquares(values) - (spread > TOLERANCE ? product ** 2 / spread : 0));
}

/** The mean logarithm of the blocks' levels. Bends and straights differ by more than chance, so their part is taken out. */
function estimate(artefact: Artefact<ArtefactKey>, car: CarSurvey, adjust: (level: number) => number): Estimate {
  const { slots, driving } = car;
  const amounts = car.readings[artefact.key]?.tally.amounts ?? new Float64Array(slots.seconds.length);
  const count = clamp(Math.floor(car.seconds / BLOCKS.seconds), BLOCKS.fewest, BLOCKS.most);
  const edge = (block: number) => Math.round((block * amounts.length) / count);
  const eachBlock = (pick: (from: number, upTo: number) => number) =>
    Array.from({ length: count }, (_, block) => Math.log(pick(edge(block), edge(block + 1))));
  const values = eachBlock((from, upTo) => {
    const level = levelOf(artefact, sum(amounts.subarray(from, upTo)), sum(slots.seconds.slice(from, upTo)));
    return adjust(level) + FLOOR * artefact.limits.rise;
  });
  const [demand] = artefact.growsWith;
  const covariate = demand && eachBlock((from, upTo) => mean(driving[demand].subarray(from, upTo)) + GENTLE[demand]);
  const degreesOfFreedom = count - (covariate ? 2 : 1);
  const squares = covariate ? unexplained(values, covariate) : sumOfSquares(values);
  return { mean: mean(values), variance: squares / degreesOfFreedom / count + TOLERANCE, degreesOfFreedom };
}

/** How likely so high a level is by chance, by Welch's test. `allowed` gives what a baseline's level may become unremarked. */
export function chanceOfLevel(
  artefact: Artefact<ArtefactKey>,
  now: CarSurvey,
  before: CarSurvey,
  allowed: (level: number) => number,
): number {
  const both = [estimate(artefact, now, (level) => level), estimate(artefact, before, allowed)] as const;
  const variance = sum(both.map((each) => each.variance));
  const degreesOfFreedom = variance ** 2 / sum(both.map((each) => each.variance ** 2 / each.degreesOfFreedom));
  return tTail((both[0].mean - both[1].mean) / Math.sqrt(variance), degreesOfFreedom);
}
