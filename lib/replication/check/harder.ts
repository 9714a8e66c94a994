import { sum } from "@/lib/maths/summary";
import type { Artefact } from "../artefacts/artefact";
import { type Demand, GENTLE } from "../artefacts/demands";
import type { CarSurvey } from "../artefacts/survey";
import { at } from "../traces/motion/series";

// The same netcode shows more of most artefacts on a harder lap. Which demand it follows is not known, so the one that
// rose most is allowed for. An easier lap earns nothing, since the netcode may follow none of them.

/** In seconds. An error builds up for at most about this long before it shows. */
const BUILD_UP = 3;
const AFTERWARDS = 0.5;

function pooled({ driving }: CarSurvey, demand: Demand, power: number): number {
  const values = driving[demand];
  return (sum(values.map((value) => value ** power)) / values.length) ** (1 / power) + GENTLE[demand];
}

/** How many times more of an artefact the driving alone could explain. It is at least 1. */
export function harderOverall({ growsWith, pooling }: Artefact, now: CarSurvey, before: CarSurvey): number {
  const power = pooling === "root mean square" ? 2 : 1;
  return Math.max(1, ...growsWith.map((demand) => pooled(now, demand, power) / pooled(before, demand, power)));
}

function hardest({ driving, slots }: CarSurvey, demand: Demand, from = -Infinity, to = Infinity): number {
  let peak = 0;
  for (let slot = 0; slot < slots.starts.length; slot++) {
    const start = slots.starts[slot] ?? Number.NaN;
    if (start >= from && start <= to) peak = Math.max(peak, at(driving[demand], slot));
  }
  return peak + GENTLE[demand];
}

/** The same for one moment, such as a crash, against the hardest that the baseline has. */
export function harderAt({ growsWith }: Artefact, now: CarSurvey, seconds: number, before: CarSurvey): number {
  const ratioOf = (demand: Demand) =>
    hardest(now, demand, seconds - BUILD_UP, seconds + AFTERWARDS) / hardest(before, demand);
  return Math.max(1, ...growsWith.map(ratioOf));
}
