import { InputError } from "@/lib/input-error";
import { CLIP_LIMIT_CARS } from "@/lib/limits";
import { randomStream } from "@/lib/maths/random";
import { finiteOrNull, median } from "@/lib/maths/summary";
import { count, loadPart, oneOf, type PartContext, partOf, quantity, word } from "../../declaration";
import { declare, meanOf, YES_OR_NO } from "../../measures/measures";
import { PREDICTORS } from "../../parts";
import type { Predict, PredictorContext } from "../../predictors/predictor";
import { network, predictor } from "../../recipe-fields";
import { loadNetwork } from "../../stepping/network";
import { packetBytes, packetSchema } from "../../stepping/packet";
import { defineScenario, MOST_CAR_STEPS } from "../scenario";
import { arena } from "./arena";
import { type ChaseSettings, runChase } from "./chase";
import type { PursuitField } from "./field";
import { filmChase } from "./film";
import { looksAhead, SCATTER, STRATEGIES } from "./strategies";
import { wrapped } from "./wrapped";

export const PURSUIT_FIELDS = [arena, wrapped];

export const pursuit = defineScenario({
  name: "pursuit",
  description: "Chasers that see a short way announce their quarry's position to each other over the network.",
  source: "Birmingham et al.; Gundevia",
  parameters: {
    chasers: count(
      { title: "Chasers", description: "The quarry is the first car, and they are the rest." },
      { min: 1, max: CLIP_LIMIT_CARS - 1, default: 3 },
    ),
    world: oneOf("world", PURSUIT_FIELDS).prefault({ kind: "arena" }),
    strategy: word(
      {
        title: "Strategy",
        description:
          "Where a chaser goes: to the announced point, anywhere within the movement radius of it, to the outer half of that circle, to meet the predicted path, or to cut off the likeliest exit.",
      },
      STRATEGIES,
    ),
    radiusScale: quantity(
      {
        title: "Radius scale",
        unit: "",
        description: "The movement radius, over the quarry's speed times the latency.",
      },
      { min: 0, max: 10, default: 1 },
    ),
    aimError: quantity(
      { title: "Aiming error", unit: "m", description: "The standard deviation, on each axis, drawn once for a trip." },
      { min: 0, max: 1000, default: 0 },
    ),
    network,
    predictor,
  },
  measures: [
    declare("captureSeconds", "Time to capture", "s", "Empty if the quarry was not caught within the clip."),
    declare("medianCaptureSeconds", "Median time to capture", "s", "Of a sweep's runs. Empty unless most caught it."),
    declare("neverCaught", "Never caught", YES_OR_NO, "The quarry escaped, or was still free at the end."),
    declare("escaped", "Escaped", YES_OR_NO, "The quarry reached its exit."),
    declare("packets", "Packets", "", "Announcements sent, counted once for each chaser that they are sent to."),
    declare("meanError", "Mean error", "m", "How far the quarry had moved from an announcement when it arrived."),
  ],
  schemeKeys: ["strategy", "radiusScale", "aimError"],
  undisturbed: {},
  obvious: ({ world }) => ({
    low: {
      strategy: "direct",
      network: { loss: 1 },
      world: { ...world, chaserSpeed: Math.max(0.1, world.quarrySpeed / 3) },
    },
    high: { strategy: "infer-goal" },
  }),
  unused: ({ strategy }) => [
    ...(looksAhead(strategy) ? [] : ["predictor"]),
    ...(SCATTER[strategy] ? [] : ["radiusScale"]),
  ],
  summarise(runs) {
    // A run that never caught it took longer than any that did.
    const middle = median(runs.map(({ captureSeconds }) => Number(captureSeconds ?? Infinity)));
    return { medianCaptureSeconds: finiteOrNull(middle) };
  },
  async prepare(recipe, loader) {
    const { stepHz, seed, world: rules } = recipe;
    const lastStep = Math.round(recipe.seconds * stepHz);
    if (lastStep * (recipe.chasers + 1) > MOST_CAR_STEPS) {
      throw new InputError(
        `a pursuit has at most ${MOST_CAR_STEPS} steps over all its cars: lower seconds, stepHz or chasers`,
      );
    }
    const createField = await loadPart<PartContext, PursuitField>(PURSUIT_FIELDS, rules, loader);
    const createPredictor = await loadPart<PredictorContext, Predict>(PREDICTORS, recipe.predictor, loader);
    const network = await loadNetwork(recipe.network, loader);
    return () => {
      const contextFor = (purpose: string) => ({ stepSeconds: 1 / stepHz, random: randomStream(seed, purpose) });
      const field = createField(contextFor("field"));
      const settings: ChaseSettings = {
        ...recipe,
        network,
        rules,
        field,
        lastStep,
        predict: createPredictor({ ...contextFor("predictor"), world: field.world }),
        compensateLatency: recipe.predictor.compensateLatency,
      };
      const chase = runChase(settings);
      const { ending, frames, announcements, staleness } = chase;
      const fields = looksAhead(recipe.strategy) ? partOf(PREDICTORS, recipe.predictor.kind).reads : [];
      return {
        measures: {
          captureSeconds: ending === "caught" ? (frames.length - 1) / stepHz : null,
          neverCaught: ending !== "caught",
          escaped: ending === "escaped",
          packets: announcements.length * (recipe.chasers - 1),
          meanError: staleness.length > 0 ? meanOf(staleness, Number) : null,
        },
        film: () => filmChase(chase, settings, packetBytes(packetSchema.parse({}), fields)),
      };
    };
  },
});
