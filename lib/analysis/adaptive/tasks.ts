import type { Psychometric } from "./quest-plus";

/** What a track asks. A clip is *noticed* if it is picked as the disturbed one, or if a standard is preferred to it. */
export interface TrackTask {
  name: string;
  isNoticed(picked: boolean): boolean;
  /** The share of trials noticed at the threshold. */
  criterion: number;
  /** Over the natural logarithm of the level. Each gives the criterion at a distance of 0. */
  curves: Psychometric[];
  /** Where a staircase begins, from 0 (the faintest flaw) to 1, and how many noticed in a row take it down. */
  staircase: { start: number; noticedToStep: number };
  /** The ends of the ladder that easy trials show, in turn. */
  easyEnds: (0 | 1)[];
}

/** The share of wrong answers to an obvious clip. */
export const LAPSE_RATES = [0.005, 0.02, 0.06];
export const DETECTION_SLOPES = [0.75, 1.25, 2, 3.5, 6];
export const MATCHING_SLOPES = [1, 1.75, 3, 5, 9];

function curvesOver(slopes: readonly number[], curve: (slope: number, lapse: number) => Psychometric): Psychometric[] {
  return slopes.flatMap((slope) => LAPSE_RATES.map((lapse) => curve(slope, lapse)));
}

/** From guessing to all but the lapses, through 75%. */
export function weibull(slope: number, lapse: number): Psychometric {
  const reach = 0.5 - lapse;
  const atThreshold = -Math.log(1 - 0.25 / reach);
  return (distance) => 0.5 + reach * (1 - Math.exp(-atThreshold * Math.exp(slope * distance)));
}

/** With lapses at both ends, through 50%. */
export function logistic(slope: number, lapse: number): Psychometric {
  return (distance) => lapse + (1 - 2 * lapse) / (1 + Math.exp(-slope * distance));
}

export const DETECTING: TrackTask = {
  name: "detecting",
  isNoticed: (picked) => picked,
  criterion: 0.75,
  curves: curvesOver(DETECTION_SLOPES, weibull),
  staircase: { start: 1, noticedToStep: 2 },
  easyEnds: [1],
};

export const MATCHING: TrackTask = {
  name: "matching",
  isNoticed: (picked) => !picked,
  criterion: 0.5,
  curves: curvesOver(MATCHING_SLOPES, logistic),
  staircase: { start: 0.5, noticedToStep: 1 },
  easyEnds: [1, 0],
};

export const taskFor = (hasStandard: boolean): TrackTask => (hasStandard ? MATCHING : DETECTING);
