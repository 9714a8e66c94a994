import { normal, randomStream } from "@/lib/maths/random";
import type { Rating } from "../types";

export interface StudyPlan {
  participants: number;
  seed?: number;
  truth?: (logLevel: number) => number;
  noise?: number;
}

export const LEVELS: Record<string, number[]> = { spatial: [6, 7.5, 9, 10.5], "time-space": [1, 2, 3, 4, 5, 7] };

/** The time-space level that looks the same as a spatial one, by the law for a bend. */
const asTimeSpace = (family: string, level: number) =>
  family === "spatial" ? (level / 3) * Math.sqrt((2 * level) / 18.9) : level;

/** The true equivalent of a level in the other family. */
export function trueEquivalent(family: string, level: number): number {
  return family === "spatial" ? asTimeSpace(family, level) : Math.cbrt((9 * 18.9 * level ** 2) / 2);
}

/** Quality against the logarithm of the time-space level. */
export const TRUTHS = {
  smooth: (x: number) => 1 + 6 / (1 + Math.exp(1.5 * (x - 0.9))),
  kinked: (x: number) => (x < 1 ? 5.6 - 1.0 * x : 4.6 - 2.6 * (x - 1)),
  cliff: (x: number) => 3.4 - 0.5 * x + 2.6 / (1 + Math.exp(5 * (x - 1))),
};

/** Simulated ratings in the paper's design: two clips of each of ten conditions, two repeats and six benchmarks. */
export function simulatedStudy({ participants, seed = 1, truth = TRUTHS.smooth, noise = 0.7 }: StudyPlan): Rating[] {
  const random = randomStream(seed, "simulated study");
  const conditions = Object.entries(LEVELS).flatMap(([family, levels]) =>
    levels.map((level) => ({ family, level, stimulus: `${family} ${level}` })),
  );
  const clips = conditions.flatMap((condition) =>
    ["a", "b"].map((clip) => ({ ...condition, clip: `${condition.stimulus}${clip}`, kind: "test" })),
  );
  const benchmark = { family: null, level: null, stimulus: "benchmark", clip: "benchmark", kind: "reference" };
  const shown = [...clips, clips[2], clips[13], ...Array(6).fill(benchmark)];
  return Array.from({ length: participants }, (_, person) => {
    const bias = 0.5 * normal(random);
    return shown.map((clip, index) => {
      const quality = clip.family ? truth(Math.log(asTimeSpace(clip.family, clip.level))) : 6.7;
      const rating = Math.min(7, Math.max(1, Math.round(quality + bias + noise * normal(random))));
      return { participant: `p${person + 1}`, ...clip, rating, trial: (index + person) % shown.length };
    });
  }).flat();
}

/** From `{ family: { level: [each participant's rating] } }`. */
export function familyRatings(families: Record<string, Record<number, number[]>>): Rating[] {
  return Object.entries(families).flatMap(([family, levels]) =>
    Object.entries(levels).flatMap(([level, ratings]) =>
      ratings.map((rating, person) => ({
        participant: `p${person}`,
        stimulus: `${family} ${level}`,
        family,
        level: Number(level),
        rating,
      })),
    ),
  );
}
