import type { Position } from "@/lib/clip/clip";
import { at, type Series } from "../traces/motion/series";
import type { Artefact, Cause, Episode, Signal } from "./artefact";
import type { Take } from "./take";

/** Time is tallied in slots of this many seconds, so that logs of any frame rate have the same shape. */
export const SLOT_SECONDS = 0.25;

/** The slots in which a car was measured. */
export interface Slots {
  starts: number[];
  seconds: number[];
}

/** One artefact of one car, slot by slot. */
export interface Tally {
  /** What `levelOf` pools. */
  amounts: Series;
  /** The largest episode that begins in each slot, and when. Null for an artefact that has no episodes. */
  peaks: { sizes: Series; times: Series; causes: (Cause | undefined)[] } | null;
}

/** Adds a take's slots, and gives the slot of each of its frames. */
export function addSlots(slots: Slots, { time, seconds }: Take): Uint32Array {
  const slotOf = new Uint32Array(time.length);
  for (let frame = 0; frame < time.length; frame++) {
    const start = Math.floor(at(time, frame) / SLOT_SECONDS) * SLOT_SECONDS;
    if (slots.starts[slots.starts.length - 1] !== start) {
      slots.starts.push(start);
      slots.seconds.push(0);
    }
    const slot = slots.starts.length - 1;
    slots.seconds[slot] = (slots.seconds[slot] ?? 0) + at(seconds, frame);
    slotOf[frame] = slot;
  }
  return slotOf;
}

export function blankTally(slots: number, hasEpisodes: boolean): Tally {
  const blank = () => new Float64Array(slots);
  return { amounts: blank(), peaks: hasEpisodes ? { sizes: blank(), times: blank(), causes: [] } : null };
}

export function levelOf({ pooling }: Artefact, amount: number, seconds: number): number {
  const mean = seconds > 0 ? amount / seconds : 0;
  if (pooling === "root mean square") return Math.sqrt(mean);
  return pooling === "percent of time" ? 100 * mean : mean;
}

export function addEpisodes({ amounts, peaks }: Tally, episodes: Episode[], take: Take, slotOf: Uint32Array): void {
  for (const { from, to, size, weight = 1, cause } of episodes) {
    for (let frame = from; frame <= to; frame++) {
      const slot = slotOf[frame] ?? 0;
      amounts[slot] = at(amounts, slot) + (size * weight) / (to - from + 1);
    }
    const slot = slotOf[from] ?? 0;
    if (!peaks || size <= at(peaks.sizes, slot)) continue;
    peaks.sizes[slot] = size;
    peaks.times[slot] = at(take.time, from);
    peaks.causes[slot] = cause;
  }
}

export function addValues(
  { amounts }: Tally,
  values: Series,
  isSquared: boolean,
  take: Take,
  slotOf: Uint32Array,
): void {
  const { seconds } = take;
  for (let frame = 0; frame < values.length; frame++) {
    const slot = slotOf[frame] ?? 0;
    const value = at(values, frame);
    amounts[slot] = at(amounts, slot) + at(seconds, frame) * (isSquared ? value * value : value);
  }
}

/** The angle at the camera that a displacement of the car spans. One along the line of sight spans none. */
function degreesOfView({ camera, replica }: Take, frame: number, metres: number, direction?: Position): number {
  if (!camera || !direction || metres === 0) return 0;
  const x = at(replica.x, frame) - at(camera.x, frame);
  const y = at(replica.y, frame) - at(camera.y, frame);
  const z = camera.z && replica.z ? at(replica.z, frame) - at(camera.z, frame) : 0;
  const squared = x * x + y * y + z * z;
  const along = x * direction.x + y * direction.y + z * direction.z;
  const cosSquared = (along * along) / (squared * (direction.x ** 2 + direction.y ** 2 + direction.z ** 2));
  return (Math.atan(Math.abs(metres) * Math.sqrt(Math.max(0, 1 - cosSquared) / squared)) * 180) / Math.PI || 0;
}

export function episodesOnScreen(episodes: Episode[], take: Take): Episode[] {
  return episodes.map((each) => ({ ...each, size: degreesOfView(take, each.from, each.size, each.direction) }));
}

export function valuesOnScreen({ values, directionAt }: Signal, take: Take): Series {
  return values.map((value, frame) => degreesOfView(take, frame, value, directionAt?.(frame)));
}
