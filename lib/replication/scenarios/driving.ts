import { itemAt } from "@/lib/arrays";
import { randomStream } from "@/lib/maths/random";
import { loadPhysics } from "../car/physics";
import { circuitRoad } from "../car/track";
import { count, quantity, word } from "../declaration";
import { LEAD_IN_LIMIT_SECONDS, startFraction } from "../drives/drive";
import { driveAsBot } from "../driving/driver-bot";
import { lapLine } from "../driving/lap-line";
import { driveLeader } from "../driving/leader";
import { pathOf } from "../driving/replay";
import { DRIVEN_CAR_LENGTH, DRIVING_HZ, type DrivingTask, TASKS } from "../driving/task";
import { declare, meanOf } from "../measures/measures";
import { replayOf } from "../parts";
import { DELIVERY_KEYS, deliveryFields, leadInSeconds, sender } from "../recipe-fields";
import { compareWithTruth, motionOf, shownTruly } from "../run-cars";
import { AT_REST, magnitude } from "../state";
import { loadScheme } from "../stepping/scheme";
import { defineScenario } from "./scenario";

const ROAD_WIDTH = 14;
/** A passenger's driver is steady, and quick to react. */
const CHAUFFEUR = { reactionSeconds: 0.3, unsteadiness: 0, random: () => 0.5 };

export function taskOf({
  task,
  gap,
  controlDelayMs,
}: Omit<DrivingTask, "waitSteps"> & { controlDelayMs: number }): DrivingTask {
  return { task, gap, waitSteps: Math.round((controlDelayMs / 1000) * DRIVING_HZ) };
}

export const driving = defineScenario({
  name: "driving",
  description:
    "The orange car follows, overtakes or races replicas on the circuit. Under the method `drive` the participant drives it, and otherwise a bot does.",
  source: "Ghostlap",
  parameters: {
    task: word(
      { title: "Task", description: "Follow the car ahead at the gap, overtake it, or race it to the line." },
      TASKS,
    ),
    seat: word(
      {
        title: "Participant's seat",
        description: "Under the method `drive`, a driver drives the orange car. A passenger watches the bot do so.",
      },
      ["driver", "passenger"],
    ),
    gap: quantity(
      { title: "Gap", unit: "m", description: "From bumper to bumper at the start, and the one to keep in following." },
      { min: 3, max: 60, default: 15 },
    ),
    topSpeed: quantity(
      { title: "Top speed", unit: "m/s", description: "Of the cars ahead. The orange car reaches 27." },
      { min: 5, max: 30, default: 16 },
    ),
    carsAhead: count(
      { title: "Cars ahead", description: "Each is a replica, and starts a gap beyond the last." },
      { min: 1, max: 5, default: 1 },
    ),
    controlDelayMs: quantity(
      {
        title: "Control delay",
        unit: "ms",
        description: "The orange car's steering and pedals act this late, to the nearest 5 ms.",
      },
      { min: 0, max: 2000, default: 0 },
    ),
    startFraction,
    leadInSeconds,
    sender: sender.optional().refine((chosen) => !replayOf(chosen), "only a log has this sender"),
    ...deliveryFields,
  },
  measures: [
    declare("controlLag", "Control lag", "m", "How far the car ahead goes, on average, during the control delay."),
  ],
  schemeKeys: ["seat", "controlDelayMs"],
  undisturbed: { controlDelayMs: 0, sender: undefined },
  obvious: () => ({
    low: { sender: { kind: "periodic", intervalMs: 600 }, predictor: { kind: "hold" }, blender: { kind: "snap" } },
    high: {},
  }),
  unused: ({ sender }) => (sender ? [] : DELIVERY_KEYS),
  async prepare(recipe, loader) {
    const { stepHz, seed, gap, task, topSpeed } = recipe;
    const [physics, scheme] = [await loadPhysics(), await loadScheme(recipe, loader)];
    return async () => {
      const lastStep = Math.round(recipe.seconds * stepHz);
      const road = circuitRoad(ROAD_WIDTH);
      const world = { road, obstacles: [] };
      const line = lapLine(road);
      const gridAt = (row: number) => line.at(recipe.startFraction * line.length + row * (gap + DRIVEN_CAR_LENGTH));
      const leaders: ReturnType<typeof compareWithTruth>[] = [];
      let meanSpeed = 0;
      for (let row = 1; row <= recipe.carsAhead; row++) {
        // All brake at the same moments, so that none runs into the next.
        const stateAt = driveLeader(
          physics,
          road,
          { task, topSpeed, from: gridAt(row), seconds: lastStep / stepHz },
          randomStream(seed, "braking"),
        );
        const states = Array.from({ length: lastStep + 1 }, (_, step) => stateAt(step / stepHz));
        const past = Array.from({ length: LEAD_IN_LIMIT_SECONDS * Math.ceil(stepHz) }, () => stateAt(0));
        leaders.push(compareWithTruth(states, await scheme({ world, past, states }, seed, `car ${row} `), 1 / stepHz));
        if (row === 1) meanSpeed = meanOf(states, ({ vx, vy }) => magnitude(vx, vy));
      }
      return {
        measures: { controlLag: (meanSpeed * recipe.controlDelayMs) / 1000, ...itemAt(leaders, 0).measures },
        film() {
          const { x, y } = gridAt(0);
          const parked = motionOf(Array.from({ length: lastStep + 1 }, () => ({ ...AT_REST, x, y })));
          // The bot follows the true cars, so the camera behind it does not depend on a replica.
          const cars = [parked, ...leaders.map(({ car }) => car.truth)].map((motion) => ({
            ...motion,
            length: DRIVEN_CAR_LENGTH,
          }));
          const truths = { cars, stepSeconds: 1 / stepHz, world };
          const { moments } = driveAsBot(physics, truths, taskOf(recipe), CHAUFFEUR);
          return {
            world,
            cars: [
              shownTruly("Orange car", pathOf(moments, truths)),
              ...leaders.map(({ car }, at) => ({ ...car, name: at === 0 ? "Blue car" : `Car ${at + 1} ahead` })),
            ],
            staging: { followed: 0, carLength: DRIVEN_CAR_LENGTH },
          };
        },
      };
    };
  },
});
