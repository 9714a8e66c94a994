import { magnitude, mix, wrapAngle } from "../../state";
import { at, numbersFrom, type Series } from "../motion/series";
import type { Sighting } from "./frames";

/** In m/s. A true car that moves faster between two rows was put there, as at a restart. */
const TELEPORT_SPEED = 350;

/**
 * The true car at other times. A server ticks less often than a client draws, and straight lines between its rows would
 * give the true car a kink at each, so they are joined by cubics (Catmull-Rom).
 */
export function resampled(server: Sighting, times: Series): Omit<Sighting, "time" | "line"> {
  const lastStep = server.time.length - 2;
  const seconds = numbersFrom(lastStep + 1, (step) => at(server.time, step + 1) - at(server.time, step));
  const isSmooth = seconds.map((length, step) =>
    Number(
      magnitude(at(server.x, step + 1) - at(server.x, step), at(server.y, step + 1) - at(server.y, step)) <
        TELEPORT_SPEED * length,
    ),
  );
  const along = (values: Series, isAngle = false): Series => {
    const chords = seconds.map((length, step) => {
      const rise = at(values, step + 1) - at(values, step);
      return (isAngle ? wrapAngle(rise) : rise) / length;
    });
    const slopeTowards = (step: number, other: number) =>
      isSmooth[other]
        ? mix(at(chords, step), at(chords, other), at(seconds, step) / (at(seconds, step) + at(seconds, other)))
        : at(chords, step);
    let step = 0;
    return times.map((time) => {
      while (step < lastStep && at(server.time, step + 1) <= time) step++;
      const since = time - at(server.time, step);
      const share = since / at(seconds, step);
      if (!isSmooth[step]) return at(values, step + Math.floor(share));
      const chord = at(chords, step);
      const bend =
        (1 - share) * (slopeTowards(step, step - 1) - chord) - share * (slopeTowards(step, step + 1) - chord);
      return at(values, step) + since * (chord + (1 - share) * bend);
    });
  };
  const { x, y, z, heading } = server;
  return { x: along(x), y: along(y), z: z && along(z), heading: heading && along(heading, true) };
}

/** What the server counted, each at the first of these times that is no earlier. */
export function recounted(server: Sighting, counts: Series | null, times: Series): Series | null {
  if (!counts) return null;
  let row = server.time.findIndex((time) => time >= at(times, 0));
  return times.map((time) => {
    let sum = 0;
    while (at(server.time, row) <= time) sum += at(counts, row++);
    return sum;
  });
}
