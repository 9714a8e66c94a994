import { distanceBetween } from "@/lib/clip/geometry";
import { randomStream } from "@/lib/maths/random";
import { botControls, planRace } from "../../car/bot";
import { loadPhysics } from "../../car/physics";
import { circuitRoad } from "../../car/track";
import { vehicleParameters } from "../../car/vehicle";
import { loadPart, quantity, word } from "../../declaration";
import { roadWidth, startFraction } from "../../drives/drive";
import { mapRoad } from "../../drives/road-map";
import { declare, largest, meanOf, YES_OR_NO } from "../../measures/measures";
import { PREDICTORS } from "../../parts";
import type { Predict, PredictorContext } from "../../predictors/predictor";
import { network, predictor } from "../../recipe-fields";
import { motionOf, shownTruly } from "../../run-cars";
import { poseOf } from "../../state";
import { loadNetwork, PERFECT_NETWORK } from "../../stepping/network";
import { defineScenario } from "../scenario";
import { asReceived, deadReckoning, type Foresee, replaying } from "./foresight";
import { driveLap, LAP_LIMIT_SECONDS } from "./lap";
import { connectDriver, type Tick } from "./session";
import { createStepper } from "./stepper";

/** Driven unseen, for a flying start with the estimate settled. */
const RUN_UP = { metres: 130, speed: 12 };

export const remoteDriver = defineScenario({
  name: "remote-driver",
  description: "The racing bot runs on a client and its car on a server, so it sees late and steers late.",
  source: "Bai et al.",
  parameters: {
    stepHz: quantity(
      { title: "Step rate", unit: "Hz", description: "Steps a second, each with a state and a command." },
      { min: 10, max: 128, default: 50 },
    ),
    startFraction,
    roadWidth: roadWidth(14),
    ...vehicleParameters,
    mode: word(
      {
        title: "Mode",
        description:
          "What the bot is shown: the game replayed under its commands in flight, the predictor's guess, the last state received, or the truth with no network.",
      },
      ["replay", "dead-reckoning", "naive", "local"],
    ),
    network,
    predictor: predictor.unwrap().prefault({ kind: "first-order", predictHeading: true }),
  },
  measures: [
    declare("lapSeconds", "Lap time", "s", "Of a flying lap, however short the clip. Empty if it was not finished."),
    declare("unfinished", "Unfinished", YES_OR_NO, `The car cut the course, or took over ${LAP_LIMIT_SECONDS} s.`),
    declare("meanLineDistance", "Distance from the line", "m", "The mean distance from the racing line, over the lap."),
    declare("maxLineDistance", "Furthest from the line", "m", "The largest such distance."),
    declare("offTrackSeconds", "Time off the track", "s", "With the middle of the car beyond the road's edge."),
    declare("meanError", "Mean error", "m", "From what the bot was shown to the true car when its command arrived."),
    declare("maxError", "Largest error", "m", "The largest such distance."),
  ],
  schemeKeys: ["mode"],
  undisturbed: { mode: "local" },
  obvious: () => ({ low: { mode: "naive", network: { latencyMs: 300 } }, high: {} }),
  unused: ({ mode }) => [...(mode === "dead-reckoning" ? [] : ["predictor"]), ...(mode === "local" ? ["network"] : [])],
  async prepare(recipe, loader) {
    const { mode, stepHz, seed } = recipe;
    const physics = await loadPhysics();
    const createPredictor = await loadPart<PredictorContext, Predict>(PREDICTORS, recipe.predictor, loader);
    const network = mode === "local" ? PERFECT_NETWORK : await loadNetwork(recipe.network, loader);
    return () => {
      const road = circuitRoad(recipe.roadWidth);
      const world = { road, obstacles: [] };
      const [map, plan] = [mapRoad(road), planRace(road, recipe)];
      const startAlong = recipe.startFraction * map.length;
      const { along } = plan.line.locate(map.at(startAlong - RUN_UP.metres));
      const start = { ...plan.line.at(along), speed: Math.min(RUN_UP.speed, plan.speedAt(along)) };
      // The client has a game of its own, as it would on its own machine.
      const [server, client] = [
        createStepper(physics, recipe, start, stepHz),
        createStepper(physics, recipe, start, stepHz),
      ];
      const predict = createPredictor({ stepSeconds: 1 / stepHz, random: randomStream(seed, "predictor"), world });
      const foresight: Record<typeof mode, Foresee> = {
        local: asReceived,
        naive: asReceived,
        "dead-reckoning": deadReckoning(predict, recipe.predictor.compensateLatency, stepHz),
        replay: replaying(client.advance, stepHz),
      };
      const step = connectDriver({
        server,
        bot: (observed) => botControls(plan, observed),
        foresee: foresight[mode],
        network,
        stepHz,
        seed,
      });
      const clipSteps = Math.round(recipe.seconds * stepHz) + 1;
      const { ticks, first, end, lapSeconds } = driveLap(step, { map, startAlong, stepHz, clipSteps });
      server.free();
      client.free();

      const errorOf = ({ believed, landsAt }: Tick): number | null => {
        const landing = landsAt === null ? undefined : ticks[landsAt];
        return landing ? distanceBetween(believed, landing.state) : null;
      };
      const lap = ticks.slice(first, end);
      const errors = lap.flatMap((tick) => errorOf(tick) ?? []);
      const offLine = lap.map(({ state }) => Math.abs(plan.line.locate(state).left));
      const offTrack = lap.filter(({ state }) => Math.abs(map.locate(state).left) > road.width / 2);
      return {
        measures: {
          lapSeconds,
          unfinished: lapSeconds === null,
          meanLineDistance: lap.length > 0 ? meanOf(offLine, Number) : null,
          maxLineDistance: lap.length > 0 ? largest(offLine) : null,
          offTrackSeconds: lap.length > 0 ? offTrack.length / stepHz : null,
          meanError: errors.length > 0 ? meanOf(errors, Number) : null,
          maxError: errors.length > 0 ? largest(errors) : null,
        },
        film() {
          const shown = ticks.slice(first, first + clipSteps);
          let lastError = 0;
          const car = {
            ...shownTruly("The car on the server", motionOf(shown.map(({ state }) => state))),
            believed: { poses: shown.map(({ believed }) => poseOf(believed)), jumps: [] },
            // A lost command has no error of its own.
            errors: shown.map((tick) => {
              lastError = errorOf(tick) ?? lastError;
              return lastError;
            }),
          };
          return { world, cars: [car] };
        },
      };
    };
  },
});
