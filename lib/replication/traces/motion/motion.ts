import { GRAVITY, STEERING_LOCK, WHEELBASE } from "../../car/vehicle";
import { type CarState, clamp, mix, wrapAngle } from "../../state";
import { at, type Positions, type Series } from "./series";

/** In m/s. Below it the wheels straighten, since a turn over no distance says nothing about them. */
const WALKING_PACE = 1;
/** In m/s²: what a pedal pressed to the floor is taken to give. */
const FULL_THROTTLE = GRAVITY / 2;

/** The slope, at one of the times, of the parabola through it and its neighbours. `rise` is over a step. */
function slopeAt(times: Series, index: number, rise: (step: number) => number): number {
  const chord = (step: number) => rise(step) / (at(times, step + 1) - at(times, step));
  const middle = (step: number) => (at(times, step) + at(times, step + 1)) / 2;
  if (times.length === 2) return chord(0);
  const step = clamp(index, 1, times.length - 2);
  const share = (at(times, index) - middle(step - 1)) / (middle(step) - middle(step - 1));
  return mix(chord(step - 1), chord(step), share);
}

export function rateAt(times: Series, index: number, values: Series): number {
  return slopeAt(times, index, (step) => at(values, step + 1) - at(values, step));
}

/**
 * All that a packet carries, from positions and headings. The controls are those that the motion implies. A state is
 * worked out when it is asked for, since a clip shows seconds of a file that may hold hours.
 */
export function statesFrom(times: Series, positions: Positions, headings: Series): (index: number) => CarState {
  const motionAt = (index: number, values: Series): [number, number, number] => [
    at(values, index),
    rateAt(times, index, values),
    slopeAt(times, index, (step) => rateAt(times, step + 1, values) - rateAt(times, step, values)),
  ];
  return (index) => {
    const [x, vx, ax] = motionAt(index, positions.x);
    const [y, vy, ay] = motionAt(index, positions.y);
    const heading = at(headings, index);
    const yawRate = slopeAt(times, index, (step) => wrapAngle(at(headings, step + 1) - at(headings, step)));
    const forwards = vx * Math.cos(heading) + vy * Math.sin(heading);
    const push = ax * Math.cos(heading) + ay * Math.sin(heading);
    const curvature = (yawRate * forwards) / Math.max(forwards ** 2, WALKING_PACE ** 2);
    const braking = push * forwards < 0;
    const steering = clamp(Math.atan(WHEELBASE * curvature), -STEERING_LOCK, STEERING_LOCK);
    const throttle = braking ? 0 : clamp(push / FULL_THROTTLE, -1, 1);
    const brake = braking ? Math.min(Math.abs(push) / GRAVITY, 1) : 0;
    return { x, y, z: 0, heading, pitch: 0, roll: 0, steering, vx, vy, ax, ay, yawRate, throttle, brake };
  };
}

/** A recorded drive, whatever its file was. */
export interface Course {
  seconds: number;
  /** From 0 to `seconds`. */
  stateAt(time: number): CarState;
}

/** A course's `stateAt`, with time 0 at `fromSeconds`. Before the first sample the car comes in straight and steady. */
export function statesAlong(course: Course, fromSeconds: number): (time: number) => CarState {
  const first = course.stateAt(0);
  return (clipTime) => {
    const time = fromSeconds + clipTime;
    if (time >= 0) return course.stateAt(time);
    return { ...first, x: first.x + first.vx * time, y: first.y + first.vy * time, ax: 0, ay: 0, yawRate: 0 };
  };
}
