import type { Point } from "@/lib/clip/clip";
import { shifted } from "@/lib/clip/geometry";
import type { Random } from "@/lib/maths/random";
import { type CarState, FULL_TURN, magnitude, mix } from "../../state";

/** In metres, to either side of the racing line. */
const WEAVE = 2;
const WEAVE_SECONDS = { least: 6, most: 11 };
/** The weave's velocity and acceleration are differences over this long. */
const NUDGE_SECONDS = 0.05;

/** A car that drives the same lap `ahead` seconds sooner, and weaves across it in a way of its own. */
export function runningAhead(
  lap: (time: number) => CarState,
  ahead: number,
  random: Random,
): (time: number) => CarState {
  const rate = FULL_TURN / mix(WEAVE_SECONDS.least, WEAVE_SECONDS.most, random());
  const phase = FULL_TURN * random();
  const aside = (time: number, { heading } = lap(time + ahead)): Point =>
    shifted({ x: 0, y: 0 }, heading, 0, WEAVE * Math.sin(rate * time + phase));
  return (time) => {
    const state = lap(time + ahead);
    const [before, now, after] = [aside(time - NUDGE_SECONDS), aside(time, state), aside(time + NUDGE_SECONDS)];
    const speed = Math.max(1, magnitude(state.vx, state.vy));
    return {
      ...state,
      x: state.x + now.x,
      y: state.y + now.y,
      heading: state.heading + (WEAVE * rate * Math.cos(rate * time + phase)) / speed,
      yawRate: state.yawRate - (WEAVE * rate ** 2 * Math.sin(rate * time + phase)) / speed,
      vx: state.vx + (after.x - before.x) / (2 * NUDGE_SECONDS),
      vy: state.vy + (after.y - before.y) / (2 * NUDGE_SECONDS),
      ax: state.ax + (after.x - 2 * now.x + before.x) / NUDGE_SECONDS ** 2,
      ay: state.ay + (after.y - 2 * now.y + before.y) / NUDGE_SECONDS ** 2,
    };
  };
}
