import { itemAt } from "@/lib/arrays";
import { hermite } from "@/lib/maths/cubic";
import { type CarState, clamp, mix, mixPoses } from "../state";

/** A drive's `stateAt`, from two or more evenly spaced states. It holds the first and the last beyond their times. */
export function betweenSamples(
  states: readonly CarState[],
  firstTime: number,
  stepSeconds: number,
): (time: number) => CarState {
  return (time) => {
    const place = clamp((time - firstTime) / stepSeconds, 0, states.length - 1);
    const index = Math.min(Math.floor(place), states.length - 2);
    const [from, to] = [itemAt(states, index), itemAt(states, index + 1)];
    const share = place - index;
    const { z, heading, pitch, roll, steering } = mixPoses(from, to, share);
    return {
      x: hermite(from.x, from.vx * stepSeconds, to.x, to.vx * stepSeconds, share),
      y: hermite(from.y, from.vy * stepSeconds, to.y, to.vy * stepSeconds, share),
      z,
      heading,
      pitch,
      roll,
      steering,
      vx: mix(from.vx, to.vx, share),
      vy: mix(from.vy, to.vy, share),
      ax: mix(from.ax, to.ax, share),
      ay: mix(from.ay, to.ay, share),
      yawRate: mix(from.yawRate, to.yawRate, share),
      throttle: mix(from.throttle, to.throttle, share),
      brake: mix(from.brake, to.brake, share),
    };
  };
}
