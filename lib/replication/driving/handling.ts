import { type Controls, GRAVITY, type Vehicle, WHEELBASE } from "../car/vehicle";
import { clamp } from "../state";
import { DRIVING_HZ } from "./task";

// How the participant's car answers its inputs. It is tame, since most of them have never driven it.

export const DRIVEN_VEHICLE: Vehicle = { mass: 1200, power: 65, grip: 1.2 };

/** Each from −1 to 1, but for the brake, which is from 0. */
export type DriverInput = Readonly<Controls>;

const WIDEST_LOCK = 0.5;
/** In g: what the wheel asks for at its end. */
const MOST_CORNERING = 0.9;
/** In shares of the wheel's travel a second. A key would otherwise throw it from end to end. */
const WHEEL_RATE = { out: 3, back: 6 };
const BRAKE_SHARE = 0.65;

/** The front wheels' angle at the end of the wheel's travel, which is less at speed. */
export function lockAt(speed: number): number {
  return Math.min(WIDEST_LOCK, (WHEELBASE * MOST_CORNERING * GRAVITY) / (speed * speed));
}

/** Where the wheel is after one more step. */
export function turnWheel(wheel: number, wanted: number): number {
  const most = ((wanted - wheel) * wheel < 0 ? WHEEL_RATE.back : WHEEL_RATE.out) / DRIVING_HZ;
  return wheel + clamp(wanted - wheel, -most, most);
}

export function controlsFor({ throttle, brake }: DriverInput, wheel: number, speed: number): Controls {
  return { steering: wheel * lockAt(speed), throttle, brake: BRAKE_SHARE * brake };
}
