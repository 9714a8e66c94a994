import { z } from "zod";
import { quantity } from "../declaration";

export const GRAVITY = 9.81;
export const WHEELBASE = 2.7;
export const STEERING_LOCK = 0.6;
/** The car moves in steps no longer than this, in seconds, whatever the recipe's step. */
export const CAR_STEP_SECONDS = 0.01;

export const vehicleParameters = {
  mass: quantity({ title: "Mass", unit: "kg", description: "Of the car." }, { min: 300, max: 5000, default: 1200 }),
  power: quantity({ title: "Power", unit: "kW", description: "At the wheels." }, { min: 20, max: 600, default: 110 }),
  grip: quantity(
    { title: "Grip", unit: "g", description: "The tyres' coefficient of friction." },
    { min: 0.3, max: 1.6, default: 1 },
  ),
};

export type Vehicle = Record<keyof typeof vehicleParameters, number>;

export const DEFAULT_VEHICLE: Vehicle = z.object(vehicleParameters).parse({});

export interface Controls {
  /** The wanted angle of the front wheels, positive to the left. */
  steering: number;
  /** From -1 (full reverse) to 1. */
  throttle: number;
  /** From 0 to 1. Any braking cuts the throttle. */
  brake: number;
}

export const COASTING: Controls = { steering: 0, throttle: 0, brake: 0 };
