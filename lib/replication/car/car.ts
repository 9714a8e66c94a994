import type { RigidBody, Rotation, Vector } from "@dimforge/rapier3d-deterministic-compat";
import type { Obstacle } from "@/lib/clip/clip";
import { type CarState, clamp, magnitude } from "../state";
import { buildBody, buildGround, buildWheels, type CarStart, FRONT_WHEELS, RIDE_HEIGHT, WHEELS } from "./chassis";
import type { Physics } from "./physics";
import { CAR_STEP_SECONDS, type Controls, GRAVITY, STEERING_LOCK, type Vehicle } from "./vehicle";

/** All that a car's future depends on, besides its controls. */
export interface CarSnapshot {
  state: CarState;
  position: Vector;
  rotation: Rotation;
  velocity: Vector;
  spin: Vector;
}

export interface Car {
  readonly state: CarState;
  /** Moves on by `seconds`, which must be at most CAR_STEP_SECONDS, and returns the new state. */
  step(controls: Controls, seconds?: number): CarState;
  rotation(): Rotation;
  save(): CarSnapshot;
  restore(snapshot: CarSnapshot): void;
  /** Gives back Rapier's memory, which is never collected. */
  free(): void;
}

/** In radians a second. */
const STEERING_RATE = 1.5;
/** Shares of the tyres' grip. */
const MOST_TRACTION = 0.55;
const MOST_BRAKING = 0.9;
const REVERSE_POWER_SHARE = 0.06;

function readState(body: RigidBody, before: Vector, controls: Controls, seconds: number): CarState {
  const position = body.translation();
  const { x, y, z, w } = body.rotation();
  const velocity = body.linvel();
  const ax = (velocity.x - before.x) / seconds;
  const ay = (velocity.y - before.y) / seconds;
  return {
    x: position.x,
    y: position.y,
    z: position.z - RIDE_HEIGHT,
    heading: Math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)),
    pitch: Math.asin(clamp(2 * (x * z - w * y), -1, 1)),
    roll: Math.atan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y)),
    steering: controls.steering,
    // The body's velocity is that of the step just taken, so it is half a step old.
    vx: velocity.x + (ax * seconds) / 2,
    vy: velocity.y + (ay * seconds) / 2,
    ax,
    ay,
    yawRate: body.angvel().z,
    throttle: controls.throttle,
    brake: controls.brake,
  };
}

/** A four-wheel-drive car on flat ground. `physics` comes from `loadPhysics`. The same controls give the same drive. */
export function createCar(
  physics: Physics,
  vehicle: Vehicle,
  start: CarStart,
  obstacles: readonly Obstacle[] = [],
): Car {
  const world = buildGround(physics, obstacles);
  const body = buildBody(physics, world, vehicle, start);
  const wheels = buildWheels(world, body, vehicle);
  const gripForce = vehicle.mass * GRAVITY * vehicle.grip;
  const car = {
    state: readState(body, body.linvel(), { steering: 0, throttle: 0, brake: 0 }, CAR_STEP_SECONDS),
    step(wanted: Controls, seconds = CAR_STEP_SECONDS) {
      const { state } = car;
      const turn = STEERING_RATE * seconds;
      const angle = clamp(wanted.steering, -STEERING_LOCK, STEERING_LOCK);
      const steering = clamp(angle, state.steering - turn, state.steering + turn);
      const brake = clamp(wanted.brake, 0, 1);
      const throttle = brake > 0 ? 0 : clamp(wanted.throttle, -1, 1);
      const watts = 1000 * vehicle.power * (throttle < 0 ? REVERSE_POWER_SHARE : 1);
      const force = throttle * Math.min(watts / magnitude(state.vx, state.vy), MOST_TRACTION * gripForce);
      for (const wheel of FRONT_WHEELS) wheels.setWheelSteering(wheel, steering);
      for (const wheel of WHEELS) {
        wheels.setWheelEngineForce(wheel, force / WHEELS.length);
        wheels.setWheelBrake(wheel, (brake * MOST_BRAKING * gripForce * seconds) / WHEELS.length);
      }
      const before = body.linvel();
      world.timestep = seconds;
      wheels.updateVehicle(seconds);
      world.step();
      car.state = readState(body, before, { steering, throttle, brake }, seconds);
      return car.state;
    },
    rotation: (): Rotation => body.rotation(),
    save: (): CarSnapshot => ({
      state: car.state,
      position: body.translation(),
      rotation: body.rotation(),
      velocity: body.linvel(),
      spin: body.angvel(),
    }),
    restore({ state, position, rotation, velocity, spin }: CarSnapshot) {
      car.state = state;
      body.setTranslation(position, true);
      body.setRotation(rotation, true);
      body.setLinvel(velocity, true);
      body.setAngvel(spin, true);
    },
    free: () => world.free(),
  };
  return car;
}
