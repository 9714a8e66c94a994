import { InputError } from "@/lib/input-error";
import { quoted } from "@/lib/tables/read-grid";
import type { Drive, DriveCar } from "../drives/drive";
import { followedCar, isThereThroughout, logCourse, loggedReplica } from "./log-course";
import type { LoggedCar } from "./logs/frames";
import type { GameLog } from "./logs/read-log";
import { worldAlong } from "./motion/lay-road";
import { statesAlong } from "./motion/motion";
import { at, lastOf } from "./motion/series";
import { checkClipFits } from "./motion/stretch";
import type { LogSettings } from "./settings";

/** The road runs on for the cars that are up to this many seconds ahead of the followed one, or behind it. */
const FIELD_SECONDS = 8;

/** A stretch of a log as a clip's drive: the followed car, and the others that are there throughout. */
export function logDrive(log: GameLog, settings: LogSettings, seconds: number, file: string): Drive {
  const span = checkClipFits(settings, seconds, log.seconds, file);
  const followed = followedCar(log, settings.follow, file);
  if (!isThereThroughout(followed, span)) {
    const { time } = followed.frames;
    const cause = `car ${quoted(followed.name)} is there only from ${at(time, 0).toFixed(2)} s to ${lastOf(time).toFixed(2)} s`;
    throw new InputError(`${file}: ${cause}: choose a stretch within that, or another car to follow`);
  }
  const courseOf = ({ name, frames }: LoggedCar) =>
    logCourse({ name, frames: settings.height ? frames : { ...frames, z: null, replicaZ: null } });
  const driven = (course: ReturnType<typeof courseOf>): DriveCar => ({
    stateAt: statesAlong(course, span.from),
    logged: (stepHz) => loggedReplica(course, span.from, stepHz, Math.round(seconds * stepHz)),
    ...(log.cars.length > 1 && { name: /^\d+$/.test(course.name) ? `Car ${course.name}` : course.name }),
  });
  const course = courseOf(followed);
  const others = log.cars.filter((car) => car !== followed && isThereThroughout(car, span));
  const reach = others.length > 0 ? FIELD_SECONDS : 0;
  const paved = {
    ...span,
    from: Math.max(0, span.from - reach),
    to: Math.max(span.to, Math.min(course.seconds, span.to + reach)),
  };
  return { ...driven(course), world: worldAlong(course, paved, settings), others: others.map(courseOf).map(driven) };
}
