import { itemAt } from "@/lib/arrays";
import { magnitude, wrapAngle } from "../../state";
import { rateAt } from "./motion";
import { at, distancesAlong, numbersFrom, type Positions, type Series } from "./series";

/** A spell of motion in one gear, from one step to another inclusive. */
interface Leg {
  first: number;
  last: number;
  length: number;
  reversing: boolean;
}

/** In m/s, metres and metres. Anything slower or shorter is a standing car's position wandering. */
const SLOWEST = 0.7;
const SHORTEST_LEG = 3;
const LONGEST_REVERSE = 80;
/** A car that leaves a stop more than this many radians from the way it came has changed gear. */
const CUSP = 2;

function findLegs(speeds: Series, directions: Series, distances: Series): Leg[] {
  const slowest = Math.min(SLOWEST, speeds.reduce((most, speed) => Math.max(most, speed)) / 4);
  const legs: Leg[] = [];
  for (let step = 0; step < speeds.length; step++) {
    if (at(speeds, step) < slowest) continue;
    const leg = legs.at(-1);
    if (leg?.last === step - 1 && Math.cos(at(directions, step) - at(directions, leg.last)) > 0) {
      leg.last = step;
      leg.length = at(distances, step) - at(distances, leg.first);
    } else legs.push({ first: step, last: step, length: 0, reversing: false });
  }
  const shortest = Math.min(SHORTEST_LEG, legs.reduce((most, { length }) => Math.max(most, length), 0) / 2);
  return legs.filter(({ length }) => length >= shortest);
}

/** The longest leg is driven forwards, and the gear changes at each cusp, working outwards from it. */
function chooseGears(legs: Leg[], directions: Series): void {
  const longest = legs.reduce((best, { length }, index) => (length > itemAt(legs, best).length ? index : best), 0);
  const follow = (known: number, next: number) => {
    const [earlier, later] = [itemAt(legs, Math.min(known, next)), itemAt(legs, Math.max(known, next))];
    const cusp = Math.abs(wrapAngle(at(directions, later.first) - at(directions, earlier.last))) > CUSP;
    const leg = itemAt(legs, next);
    leg.reversing = leg.length < LONGEST_REVERSE && itemAt(legs, known).reversing !== cusp;
  };
  for (let index = longest + 1; index < legs.length; index++) follow(index - 1, index);
  for (let index = longest - 1; index >= 0; index--) follow(index + 1, index);
}

/** Which way a car faces, from its path alone. It backs up without turning round, and turns only as it moves. */
export function headingsAlong(times: Series, positions: Positions): Series {
  const [speeds, directions] = [new Float64Array(times.length), new Float64Array(times.length)];
  for (let step = 0; step < times.length; step++) {
    const vx = rateAt(times, step, positions.x);
    const vy = rateAt(times, step, positions.y);
    speeds[step] = magnitude(vx, vy);
    directions[step] = Math.atan2(vy, vx);
  }
  const distances = distancesAlong(positions);
  const legs = findLegs(speeds, directions, distances);
  chooseGears(legs, directions);
  const facing = (leg: Leg, step: number) => wrapAngle(at(directions, step) + (leg.reversing ? Math.PI : 0));
  let coming = 0;
  return numbersFrom(times.length, (step) => {
    if (step > (legs[coming]?.last ?? step)) coming++;
    const [before, leg] = [legs[coming - 1], legs[coming]];
    if (!leg) return before ? facing(before, before.last) : 0;
    if (!before || step >= leg.first) return facing(leg, Math.max(step, leg.first));
    const [from, to] = [at(distances, before.last), at(distances, leg.first)];
    const share = to > from ? (at(distances, step) - from) / (to - from) : 0;
    const heading = facing(before, before.last);
    return heading + wrapAngle(facing(leg, leg.first) - heading) * share;
  });
}
