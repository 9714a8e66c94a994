import { itemAt } from "@/lib/arrays";
import { distanceBetween } from "@/lib/clip/geometry";
import { InputError } from "@/lib/input-error";
import { CLIP_LIMIT_CARS } from "@/lib/limits";
import { randomStream } from "@/lib/maths/random";
import { count, loadPart, quantity, word } from "../../declaration";
import { circuit } from "../../drives/circuit";
import { type Drive, type DriveContext, startFraction, type TrueDrive } from "../../drives/drive";
import { stepped } from "../../drives/stepped";
import { declare, largest, meanOf } from "../../measures/measures";
import { DELIVERY_KEYS, deliveryFields, leadInSeconds } from "../../recipe-fields";
import type { Replicated, RunCar } from "../../run";
import { compareAll, motionOf, shownTruly } from "../../run-cars";
import { heartbeatMs } from "../../senders/sender";
import type { CarState } from "../../state";
import { type Carriage, loadCarriage, unreplicated } from "../../stepping/scheme";
import { defineScenario, MOST_CAR_STEPS } from "../scenario";
import { runningAhead } from "./pack";
import { type Budget, shareOut } from "./sharing";

/** The packets that a car gets in a second, in a clip that is plainly bad. */
const OBVIOUSLY_FEW = 0.7;
const USUAL_PACKET_BYTES = 60;

/** Sends the cars to the viewer. No sender hears from the network, so the budget is shared out before any is carried. */
async function sendAll(
  viewer: TrueDrive,
  cars: TrueDrive[],
  carriage: Carriage,
  budget: Budget,
  seed: number,
): Promise<Replicated[]> {
  const { leadInSteps } = carriage;
  const luckOf = (car: number) => `car ${car + 1} `;
  const share = (statesOf: (drive: TrueDrive) => CarState[]) =>
    shareOut(
      cars.map((drive, car) => ({ states: statesOf(drive), model: carriage.model(drive.world, seed, luckOf(car)) })),
      statesOf(viewer),
      budget,
    );
  const turns = {
    "lead-in": leadInSteps > 0 ? share(({ past }) => past.slice(-leadInSteps)) : [],
    clip: share(({ states }) => states),
  };
  const replicated: Replicated[] = [];
  for (const [car, drive] of cars.entries()) {
    const shown = await carriage.carry(drive, seed, luckOf(car), (leg) => {
      let step = 0;
      return () => itemAt(turns[leg], car).has(++step);
    });
    replicated.push(shown);
  }
  return replicated;
}

function nearestError(viewer: readonly CarState[], cars: readonly RunCar[]): number {
  return meanOf(viewer, (own, step) => {
    const gaps = cars.map(({ truth }) => distanceBetween(own, itemAt(truth.poses, step)));
    return itemAt(itemAt(cars, gaps.indexOf(Math.min(...gaps))).errors, step);
  });
}

export const field = defineScenario({
  name: "field",
  description: "A field of cars races round the circuit, and all are sent to one viewer on one budget of bandwidth.",
  source: "Ghostlap",
  parameters: {
    cars: count(
      { title: "Cars", description: "With the viewer's own, which is orange and last on the road." },
      { min: 2, max: CLIP_LIMIT_CARS, default: 8 },
    ),
    gapSeconds: quantity(
      { title: "Gap", unit: "s", description: "From each car to the one ahead." },
      { min: 0.6, max: 2, default: 0.6 },
    ),
    startFraction,
    leadInSeconds,
    sharing: word(
      {
        title: "Sharing",
        description:
          "Which car is sent next: each in turn, the one that errs most, or each in inverse proportion to its distance from the viewer. `truth` shows the true cars, with no network.",
      },
      ["turns", "error", "distance", "truth"],
    ),
    budget: quantity(
      { title: "Budget", unit: "bytes/s", description: "For all the cars together, headers included." },
      { min: 1, max: 10_000_000, default: 2000 },
    ),
    heartbeatMs: heartbeatMs(0).meta({
      title: "Heartbeat",
      unit: "ms",
      description: "A car that has been silent this long goes first, within the budget. 0 is off.",
    }),
    ...deliveryFields,
  },
  measures: [
    declare(
      "nearestCarError",
      "Error of the nearest car",
      "m",
      "The mean error of whichever car is nearest to the viewer.",
    ),
    declare("worstCarError", "Error of the worst car", "m", "The largest of the cars' mean errors."),
  ],
  showsReplicas: true,
  schemeKeys: ["sharing", "budget", "heartbeatMs"],
  undisturbed: { sharing: "truth" },
  obvious: ({ cars }) => ({
    low: {
      sharing: "turns",
      budget: Math.round((cars - 1) * OBVIOUSLY_FEW * USUAL_PACKET_BYTES),
      predictor: { kind: "hold" },
      blender: { kind: "snap" },
    },
    high: {},
  }),
  unused: ({ sharing }) => {
    if (sharing === "truth") return ["budget", "heartbeatMs", ...DELIVERY_KEYS];
    return sharing === "turns" ? ["heartbeatMs"] : [];
  },
  async prepare(recipe, loader) {
    const { cars: carCount, gapSeconds, sharing, stepHz, seed } = recipe;
    if (Math.round(recipe.seconds * stepHz) * carCount > MOST_CAR_STEPS) {
      throw new InputError(
        `a field has at most ${MOST_CAR_STEPS} steps over all its cars: lower seconds, stepHz or cars`,
      );
    }
    const track = circuit.schema.parse({ kind: circuit.kind, startFraction: recipe.startFraction });
    const createLap = await loadPart<DriveContext, Drive>([circuit], track, loader);
    const carriage = sharing !== "truth" && (await loadCarriage(recipe, loader));
    return async () => {
      const lap = createLap({ seconds: recipe.seconds + carCount * gapSeconds, random: randomStream(seed, "drive") });
      const driven = (place: number): TrueDrive => {
        const stateAt = runningAhead(lap.stateAt, place * gapSeconds, randomStream(seed, `car ${place} line`));
        return stepped({ name: `Car ${place + 1}`, stateAt }, lap.world, recipe);
      };
      const [viewer, others] = [driven(0), Array.from({ length: carCount - 1 }, (_, index) => driven(index + 1))];
      const shown = carriage
        ? await sendAll(
            viewer,
            others,
            carriage,
            { ...recipe, sharing, packetsPerSecond: recipe.budget / carriage.bytes },
            seed,
          )
        : others.map(unreplicated);
      const { cars, measures } = compareAll(
        others.map((drive, car) => ({ ...drive, replicated: itemAt(shown, car) })),
        1 / stepHz,
      );
      return {
        measures: {
          nearestCarError: nearestError(viewer.states, cars),
          worstCarError: largest(cars.map(({ errors }) => meanOf(errors, (error) => error))),
          ...measures,
        },
        film: () => ({ world: lap.world, cars: [shownTruly("The viewer", motionOf(viewer.states)), ...cars] }),
      };
    };
  },
});
