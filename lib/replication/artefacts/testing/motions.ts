import { randomStream } from "@/lib/maths/random";
import { numbersFrom, type Series } from "../../traces/motion/series";
import type { ArtefactKey } from "..";
import type { CarFootage, Footage, Poses } from "../footage";

interface Placed {
  x: number;
  y: number;
  z: number;
  heading: number;
}

/** A car at any time, so that it can be logged at any frame rate. */
export type Course = (time: number) => Placed;

export const straight =
  (speed = 30, y = 0): Course =>
  (time) => ({ x: speed * time, y, z: 0, heading: 0 });

export const circle =
  (radius = 80, speed = 30): Course =>
  (time) => {
    const heading = (speed * time) / radius;
    return { x: radius * Math.sin(heading), y: radius * (1 - Math.cos(heading)), z: 0, heading };
  };

export function displaced(
  course: Course,
  by: (time: number) => Partial<Record<"ahead" | "left" | "up" | "turn", number>>,
): Course {
  return (time) => {
    const { x, y, z, heading } = course(time);
    const { ahead = 0, left = 0, up = 0, turn = 0 } = by(time);
    const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
    return { x: x + ahead * cos - left * sin, y: y + ahead * sin + left * cos, z: z + up, heading: heading + turn };
  };
}

/** Episodes come this many seconds apart, which keeps step with no frame rate. */
export const PERIOD = 5.013;
const sinceEpisode = (time: number) => (time < 2 ? PERIOD : (time - 2) % PERIOD);
const wave = (time: number, hertz: number) => Math.SQRT2 * Math.sin(2 * Math.PI * hertz * time);
/** From 1 down to 0, over so many seconds. */
const fading = (since: number, seconds: number) => (1 + Math.cos(Math.PI * Math.min(since / seconds, 1))) / 2;

/** Adds an artefact to a car's motion. The size is that of each episode, or else the level. */
export const PLANTED = {
  snaps: (course, size) => displaced(course, (time) => ({ left: size * fading(sinceEpisode(time), 2) })),
  freezes: (course, size) => (time) => course(sinceEpisode(time) < size ? time - sinceEpisode(time) : time),
  rubberBanding: (course, size) => displaced(course, (time) => ({ ahead: -size * fading(sinceEpisode(time), 2) })),
  shiver: (course, size) => displaced(course, (time) => ({ left: size * wave(time, 6.1) })),
  judder: (course, size) => displaced(course, (time) => ({ ahead: size * wave(time, 4.1) })),
  wobble: (course, size) => displaced(course, (time) => ({ turn: size * wave(time, 3.9) })),
  bounce: (course, size) => displaced(course, (time) => ({ up: size * wave(time, 2.1) })),
  sliding: (course, size) => displaced(course, () => ({ turn: size })),
  lag: (course, size) => (time) => course(time - size),
  straying: (course, size) => displaced(course, () => ({ left: size })),
} satisfies Partial<Record<ArtefactKey, (course: Course, size: number) => Course>>;

/** Uneven frames last from 7 to 33 ms. */
export function frameTimes(seconds: number, rate: number | "uneven", seed = 1): Series {
  if (rate !== "uneven") return numbersFrom(Math.floor(seconds * rate) + 1, (frame) => frame / rate);
  const random = randomStream(seed, "frames");
  const times = [];
  for (let time = 0; time <= seconds; time += 0.007 + 0.026 * random()) times.push(time);
  return Float64Array.from(times);
}

function logged(time: Series, course: Course): Poses {
  const blank = () => new Float64Array(time.length);
  const poses = { x: blank(), y: blank(), z: blank(), heading: blank() };
  time.forEach((when, frame) => {
    const { x, y, z, heading } = course(when);
    poses.x[frame] = x;
    poses.y[frame] = y;
    poses.z[frame] = z;
    poses.heading[frame] = heading;
  });
  return poses;
}

export function filmed(time: Series, truth: Course, replica: Course, name = "1"): CarFootage {
  return { name, time, truth: logged(time, truth), replica: logged(time, replica) };
}

export function footageOf(...cars: CarFootage[]): Footage {
  return { cars, road: { width: 10 }, carLength: 4.5, hasHeadings: true };
}

/** As a game would log it. */
export function csvOf({ cars }: Footage): string {
  const rows = cars.flatMap(({ name, time, truth, replica }) =>
    Array.from(time, (when, frame) => {
      const cells = [truth, replica].flatMap(({ x, y, z, heading }) =>
        [x, y, z, heading].map((values) => values?.[frame]),
      );
      return { when, text: [when.toFixed(5), name, ...cells.map((cell) => cell?.toFixed(4))].join() };
    }),
  );
  const header = "time,car,true_x,true_y,true_z,true_heading,replica_x,replica_y,replica_z,replica_heading";
  return `${[header, ...rows.sort((one, other) => one.when - other.when).map(({ text }) => text)].join("\n")}\n`;
}
