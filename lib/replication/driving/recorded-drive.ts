import { DRIVING_INPUTS_LIMIT, PUT_BACKS_LIMIT } from "@/lib/limits";
import { COASTING } from "../car/vehicle";
import { clamp } from "../state";
import type { DriveMoment, DrivenCar } from "./driven-car";
import type { DriverInput } from "./handling";
import type { Inputs } from "./inputs";
import { DRIVING_HZ } from "./task";

/** These can be used at once. The rest of the limit comes free evenly over the trial, so it lasts to the end. */
const INPUTS_AT_ONCE = 200;

// Adding 0 turns −0, which JSON would lose, into 0.
const hundredths = (value: number, least: number): number => Math.round(100 * clamp(value || 0, least, 1)) / 100 + 0;

/** Drives a car, and keeps what a replay needs. The car gets only what is kept, so the record is always within the limits and true. */
export class RecordedDrive {
  readonly inputs: Inputs = [];
  readonly putBacks: number[] = [];
  readonly moments: DriveMoment[];
  private held: DriverInput = COASTING;

  constructor(readonly car: DrivenCar) {
    this.moments = [car.now];
  }

  step(wanted: DriverInput, wantsPutBack = false): void {
    const { car, inputs, putBacks } = this;
    const seconds = car.now.step / DRIVING_HZ;
    const brake = hundredths(wanted.brake, 0);
    const [steering, throttle] = [hundredths(wanted.steering, -1), brake > 0 ? 0 : hundredths(wanted.throttle, -1)];
    const isChange = steering !== this.held.steering || throttle !== this.held.throttle || brake !== this.held.brake;
    const allowed = INPUTS_AT_ONCE + ((DRIVING_INPUTS_LIMIT - INPUTS_AT_ONCE) * car.now.step) / car.steps;
    if (isChange && inputs.length + 1 <= allowed) {
      inputs.push([seconds, steering, throttle, brake]);
      this.held = { steering, throttle, brake };
    }
    const putsBack = wantsPutBack && car.now.mayBePutBack && putBacks.length < PUT_BACKS_LIMIT;
    if (putsBack) putBacks.push(seconds);
    this.moments.push(car.step(this.held, putsBack));
  }
}
