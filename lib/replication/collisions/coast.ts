import type { Obstacle } from "@/lib/clip/clip";
import { createCar } from "../car/car";
import type { Physics } from "../car/physics";
import type { Vehicle } from "../car/vehicle";
import { COASTING } from "../car/vehicle";
import { inFrame } from "../learned/frames";
import { type CarState, clamp, type Motion } from "../state";

/** In m/s or rad/s. A blender with no lag can ask for any speed at all. */
const FASTEST = 200;

/** What a receiver's own physics makes of a replica that it lets go of: the first state, and one for each step. */
export function coast(
  physics: Physics,
  vehicle: Vehicle,
  obstacles: readonly Obstacle[],
  { x, y, heading, vx, vy, yawRate }: Motion,
  steps: number,
): CarState[] {
  const [speed = 0, sideSpeed, spin] = [...inFrame(heading, vx, vy), yawRate].map((rate) =>
    clamp(rate, -FASTEST, FASTEST),
  );
  const car = createCar(physics, vehicle, { x, y, heading, speed, sideSpeed, yawRate: spin }, obstacles);
  const states = [car.state, ...Array.from({ length: steps }, () => car.step(COASTING))];
  car.free();
  return states;
}
