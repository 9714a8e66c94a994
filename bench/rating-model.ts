import { presetProtocol } from "@/lib/design/presets";
import { normal, type Random, randomStream } from "@/lib/maths/random";
import { mean, score } from "@/lib/maths/summary";
import { isRecipe } from "@/lib/protocol/video-clip";
import { flawOf } from "@/lib/rehearsal/model";
import { modelSchema } from "@/lib/rehearsal/settings";
import { ARTEFACTS } from "@/lib/replication/artefacts";
import type { Measures } from "@/lib/replication/measures/measures";
import { fitRatings, type RatedCondition } from "@/lib/replication/rating/fit";
import { sizesAmong } from "@/lib/replication/rating/inputs";
import { rateMotion } from "@/lib/replication/rating/rate";
import { SCALE, simulatedModel } from "@/lib/replication/rating/testing/models";
import { type DriveRecipe, recipeSchema } from "@/lib/replication/recipe";
import { usualSweep } from "@/lib/replication/search/usual-sweep";
import { createSimulator } from "@/lib/replication/simulate";
import { clamp } from "@/lib/replication/state";
import { planPoints } from "@/lib/replication/sweep-plan";
import { verdict } from "./support/verdict";

const STUDIES = 20;
const PARTICIPANTS = 24;
const [BIAS, NOISE] = [0.5, 0.7];

const times = (measures: Measures) => ARTEFACTS.map(({ key, limits }) => Number(measures[key] ?? 0) / limits.rise);
const rehearsed = modelSchema.parse({});

/** Each gives a clip's true rating. None has the model's own form. */
const RATERS: Record<string, (measures: Measures) => number> = {
  "the rehearsal's": (measures) => 1 + 6 / (1 + (flawOf(measures, rehearsed) / 0.4) ** 0.9),
  "only the worst artefact counts": (measures) => 6.7 - 1.2 * Math.log1p(Math.max(...times(measures))),
  "only sudden ones count": ({ snaps, freezes, rubberBanding }) =>
    1.5 + 5 * Math.exp(-Math.hypot(Number(snaps), Number(freezes) / 8, Number(rubberBanding))),
  "only mean error counts": ({ meanError }) => 6.7 - 2 * Math.log1p(Number(meanError)),
};

const onScale = (rating: number) => clamp(Math.round(rating), SCALE.min, SCALE.max);

/** What a very large panel would give, since rounding and the scale's ends move the mean. */
function expectedRating(truth: number): number {
  const random = randomStream(1, "panel");
  return mean(Array.from({ length: 4000 }, () => onScale(truth + Math.hypot(BIAS, NOISE) * normal(random))));
}

const simulators = [createSimulator(), createSimulator()];
const conditions: { name: string; family: string | null; clips: Measures[] }[] = [];
for (const { name, family, clips } of presetProtocol("calibration").conditions)
  conditions.push({
    name,
    family,
    clips: await Promise.all(clips.filter(isRecipe).flatMap((recipe, at) => simulators[at]?.measure(recipe) ?? [])),
  });

function study(rate: (measures: Measures) => number, random: Random): RatedCondition[] {
  const biases = Array.from({ length: PARTICIPANTS }, () => BIAS * normal(random));
  return conditions.map(({ name, family, clips }) => {
    const truths = clips.map(rate);
    const ratings = biases.map((bias, place) => onScale(Number(truths[place % 2]) + bias + NOISE * normal(random)));
    const { mos, ci95 } = score(ratings);
    const shown = clips.map((clip) => ({ sizes: sizesAmong(clip), showings: PARTICIPANTS / 2 }));
    return { stimulus: name, family, rating: mos, ci95, clips: shown };
  });
}

// Builds that no study showed: the search's usual schemes, on another stretch of the lap and an ordinary network.
const recipe = { drive: { kind: "circuit", startFraction: 0.3 }, network: { latencyMs: 60, jitter: 0.2, loss: 0.03 } };
const simulator = createSimulator();
const builds: Measures[] = [];
for (const [at, point] of planPoints(usualSweep(recipeSchema.parse(recipe) as DriveRecipe, [])).entries())
  if (at % 4 === 0) builds.push(await simulator.measure(point.recipe));

console.log(
  `${STUDIES} simulated studies of calibration with ${PARTICIPANTS} raters each, and ${builds.length} new builds.`,
);
for (const [name, rate] of Object.entries(RATERS)) {
  const truths = builds.map((build) => expectedRating(rate(build)));
  const studies = Array.from({ length: STUDIES }, (_, seed) => study(rate, randomStream(seed, name)));
  const errors = studies.map((rated) => fitRatings(rated, SCALE).heldOut);
  const rated = studies
    .map((each) => simulatedModel(each))
    .flatMap((model) =>
      builds.flatMap((build, at) => {
        const { rating } = rateMotion(model, sizesAmong(build));
        return rating ? { ...rating, truth: Number(truths[at]) } : [];
      }),
    );
  const over = <Item>(items: Item[], pick: (item: Item) => unknown) => mean(items.map((item) => Number(pick(item))));
  const beside = (way: "conditions" | "families") =>
    `${way} ${over(errors, (each) => each[way]?.model).toFixed(2)} (mean error alone ${over(errors, (each) => each[way]?.meanErrorAlone).toFixed(2)})`;
  const miss = Math.sqrt(over(rated, ({ value, truth }) => (value - truth) ** 2));
  const held = over(rated, ({ low, high, truth }) => low <= truth && truth <= high);
  console.log(`\nRaters: ${name}. Held-out miss on ${beside("conditions")}, and on ${beside("families")}.`);
  console.log(
    `${rated.length / STUDIES} builds were in range. Miss ${miss.toFixed(2)}, interval ±${over(rated, ({ low, high }) => (high - low) / 2).toFixed(2)}.`,
  );
  verdict(`${(100 * held).toFixed(1)}% of intervals held the true rating`, "90% or more", held >= 0.9);
}
