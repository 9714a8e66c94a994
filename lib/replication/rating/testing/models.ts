import { normal, randomStream } from "@/lib/maths/random";
import { ghostlapVersion } from "@/lib/version";
import { fitRatings, type RatedCondition } from "../fit";
import { RATING_MODEL_FORMAT, type RatingModel } from "../model-file";

export const SCALE = { id: "quality", name: "Quality", min: 1, max: 7 };

/** The size of each artefact at which, alone, it takes a rating halfway down. */
export const HALFWAY = {
  snaps: 1,
  freezes: 8,
  rubberBanding: 0.8,
  shiver: 0.3,
  judder: 0.5,
  wobble: 0.05,
  sliding: 0.2,
  lag: 0.3,
  straying: 2,
};

export function trueRating(sizes: Record<string, number>): number {
  const severity = Object.entries(HALFWAY).reduce((sum, [key, halfway]) => sum + (sizes[key] ?? 0) / halfway, 0);
  return 1 + 5.6 / (1 + severity ** 1.3);
}

/** A family for each artefact, with simulated mean ratings. Mean error is mostly lag, as it is in a game. */
export function simulatedConditions(noise = 0, seed = 1): RatedCondition[] {
  const random = randomStream(seed, "ratings");
  const rated = (stimulus: string, family: string | null, sizes: Record<string, number>): RatedCondition => ({
    stimulus,
    family,
    rating: trueRating(sizes) + noise * normal(random),
    ci95: 2 * noise,
    clips: [{ sizes: { ...sizes, meanError: 20 * (sizes.lag ?? 0) + (sizes.straying ?? 0) }, showings: 1 }],
  });
  const families = Object.entries(HALFWAY).flatMap(([key, halfway]) =>
    [0.25, 0.5, 1, 3].map((times) => rated(`${key} ${times}`, key, { [key]: times * halfway })),
  );
  return [...families, rated("hidden benchmark", null, {})];
}

export function simulatedModel(conditions = simulatedConditions(0.1)): RatingModel {
  const about = { study: "A test", stage: "simulated", simulated: true, participants: 24, scale: SCALE, views: [] };
  return { format: RATING_MODEL_FORMAT, release: ghostlapVersion(), ...about, ...fitRatings(conditions, SCALE) };
}
