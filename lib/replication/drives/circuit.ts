import { botControls, planRace } from "../car/bot";
import { createCar } from "../car/car";
import { loadPhysics } from "../car/physics";
import { circuitRoad } from "../car/track";
import { CAR_STEP_SECONDS, vehicleParameters } from "../car/vehicle";
import { defineDrive, LEAD_IN_LIMIT_SECONDS, roadWidth, startFraction } from "./drive";
import { aroundLoop } from "./loop";
import { mapRoad } from "./road-map";
import { betweenSamples } from "./sampled";

/** More than the fastest car covers in the longest lead-in. */
const RUN_UP = 400;
const RUN_UP_SPEED = 8;
const LONGEST_RUN_UP_SECONDS = 120;

export const circuit = defineDrive({
  kind: "circuit",
  description: "A bot races a car with wheel slip round a track with a fast bend, a chicane and a hairpin.",
  source: "Ghostlap",
  parameters: { startFraction, roadWidth: roadWidth(14), ...vehicleParameters },
  costly: true,
  load: loadPhysics,
  create(settings, { seconds }, physics) {
    const road = circuitRoad(settings.roadWidth);
    const map = mapRoad(road);
    const plan = planRace(road, settings);
    const runUpFrom = settings.startFraction * map.length - RUN_UP;
    const grid = plan.line.at(plan.line.locate(map.at(runUpFrom)).along);
    const car = createCar(physics, settings, { ...grid, speed: RUN_UP_SPEED });
    const states = [car.state];
    const driveWhile = (unfinished: () => boolean) => {
      while (unfinished()) states.push(car.step(botControls(plan, car.state)));
    };
    const elapsed = () => (states.length - 1) * CAR_STEP_SECONDS;
    const pastStart = () => aroundLoop(map.locate(car.state).along - runUpFrom, map.length) >= RUN_UP;
    // A flying start: time 0 is when the car reaches the start point.
    driveWhile(() => elapsed() < LEAD_IN_LIMIT_SECONDS || (!pastStart() && elapsed() < LONGEST_RUN_UP_SECONDS));
    const runUpSeconds = elapsed();
    driveWhile(() => elapsed() <= runUpSeconds + seconds);
    car.free();
    return { world: { road, obstacles: [] }, stateAt: betweenSamples(states, -runUpSeconds, CAR_STEP_SECONDS) };
  },
});
