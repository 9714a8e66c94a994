import { type CarSnapshot, createCar } from "../../car/car";
import type { CarStart } from "../../car/chassis";
import type { Physics } from "../../car/physics";
import { CAR_STEP_SECONDS, type Controls, type Vehicle } from "../../car/vehicle";
import { stepsAtLeast } from "../inbox";

/** The game's rules as a pure function, which is what lets a client run them ahead of the server. */
export type Advance = (from: CarSnapshot, controls: Controls) => CarSnapshot;

export interface Stepper {
  start: CarSnapshot;
  advance: Advance;
  free(): void;
}

export function createStepper(physics: Physics, vehicle: Vehicle, start: CarStart, stepHz: number): Stepper {
  const car = createCar(physics, vehicle, start);
  const parts = stepsAtLeast(1 / stepHz / CAR_STEP_SECONDS);
  return {
    start: car.save(),
    advance(from, controls) {
      // Even to carry straight on, as restoring rounds the rotation, and both ends must round alike.
      car.restore(from);
      for (let part = 0; part < parts; part++) car.step(controls, 1 / stepHz / parts);
      return car.save();
    },
    free: car.free,
  };
}
