import { itemAt } from "@/lib/arrays";
import { intervalOf } from "@/lib/maths/search";
import type { ArtefactKey } from "@/lib/replication/artefacts";
import type { Footage, Poses } from "@/lib/replication/artefacts/footage";
import { type Course, displaced, filmed, PERIOD, PLANTED } from "@/lib/replication/artefacts/testing/motions";
import { clamp, mix, wrapAngle } from "@/lib/replication/state";
import { at, type Series } from "@/lib/replication/traces/motion/series";

function courseOf(time: Series, { x, y, z, heading }: Poses): Course {
  return (when) => {
    const from = intervalOf(time, when);
    const share = (when - at(time, from)) / (at(time, from + 1) - at(time, from));
    const along = (values: Series) => mix(at(values, from), at(values, from + 1), share);
    const turn = wrapAngle(at(heading, from + 1) - at(heading, from));
    return { x: along(x), y: along(y), z: z ? along(z) : 0, heading: at(heading, from) + share * turn };
  };
}

/** Swerves so far to the left over half a second, stays for `seconds` less that, and comes back. */
const swerving = (metres: number) => (course: Course, seconds: number) =>
  displaced(course, (time) => {
    const since = time % PERIOD;
    return { left: metres * clamp(Math.min(since - 0.5, 1 + seconds - since) / 0.5, 0, 1) };
  });

const SECOND_CAR_LEFT = 3.5;
const FAULTS = { ...PLANTED, offRoad: swerving(10), passingThrough: swerving(SECOND_CAR_LEFT) };

export interface Planting {
  key: ArtefactKey;
  /** Only the sixth episode is kept. */
  once?: boolean;
  unit: string;
  /** Each twice the last. */
  sizes: number[];
}

const doubling = (least: number) => Array.from({ length: 7 }, (_, step) => least * 2 ** step);

export const PLANTINGS: Planting[] = [
  { key: "snaps", unit: "m", sizes: doubling(0.125) },
  { key: "snaps", once: true, unit: "m", sizes: doubling(0.5) },
  { key: "freezes", unit: "s", sizes: doubling(0.05).slice(0, 6) },
  { key: "freezes", once: true, unit: "s", sizes: doubling(0.1).slice(0, 6) },
  { key: "rubberBanding", unit: "m", sizes: doubling(0.125) },
  { key: "rubberBanding", once: true, unit: "m", sizes: doubling(0.5) },
  { key: "shiver", unit: "m", sizes: doubling(0.005) },
  { key: "judder", unit: "m", sizes: doubling(0.01) },
  { key: "wobble", unit: "rad", sizes: doubling(0.005) },
  { key: "bounce", unit: "m", sizes: doubling(0.004) },
  { key: "sliding", unit: "rad", sizes: doubling(0.01) },
  { key: "lag", unit: "s", sizes: doubling(0.0125).slice(0, 6) },
  { key: "straying", unit: "m", sizes: doubling(0.125).slice(0, 6) },
  { key: "offRoad", unit: "s", sizes: doubling(0.1).slice(0, 6) },
  { key: "passingThrough", unit: "s", sizes: doubling(0.1).slice(0, 6) },
];

/** The first car with a fault added, and for passing through a faultless car beside it. A size of 0 adds no fault. */
export function planted(footage: Footage, { key, once }: Planting, size: number): Footage {
  const car = itemAt(footage.cars, 0);
  const replica = courseOf(car.time, car.replica);
  const faulty = size > 0 ? FAULTS[key](replica, size) : replica;
  const shown: Course = once ? (time) => (Math.floor((time - 1.9) / PERIOD) === 5 ? faulty : replica)(time) : faulty;
  const cars = [{ ...car, replica: filmed(car.time, replica, shown).replica }];
  if (key !== "passingThrough") return { ...footage, cars };
  const beside = (course: Course) => displaced(course, () => ({ left: SECOND_CAR_LEFT }));
  return { ...footage, cars: [...cars, filmed(car.time, beside(courseOf(car.time, car.truth)), beside(replica), "2")] };
}
