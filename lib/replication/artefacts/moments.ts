import { itemAt } from "@/lib/arrays";
import { at, numbersFrom, type Series } from "../traces/motion/series";
import type { ArtefactKey } from ".";
import type { Artefact, Cause } from "./artefact";
import type { CarSurvey, Reading } from "./survey";
import { levelOf, SLOT_SECONDS, type Slots, type Tally } from "./tally";

export interface Moment {
  seconds: number;
  /** In the artefact's `momentUnit`. */
  size: number;
  /** Null unless it is a length and the camera is known. */
  degrees: number | null;
  cause?: Cause;
}

/** In seconds. What happens closer together than this is taken to have one cause. */
const MOMENTS_APART = 3;
const MOST_MOMENTS = 10;

/** In each slot, its largest episode, or else its level. */
function sizesIn(artefact: Artefact, { amounts, peaks }: Tally, { seconds }: Slots): Series {
  if (peaks) return peaks.sizes;
  // A slot that holds only a frame or two must not pass for a moment.
  const counted = (slot: number) => Math.max(itemAt(seconds, slot), SLOT_SECONDS / 2);
  return numbersFrom(amounts.length, (slot) => levelOf(artefact, at(amounts, slot), counted(slot)));
}

/** A shiver or a slide is seen only if it goes on. The jolt of one correction is a snap. */
const LASTING_REACH = 3;
const LASTING_SLOTS = 2 * LASTING_REACH + 1;

/** The same, where a level is what lasts: the median of the slots around. */
function lastingSizesIn(artefact: Artefact, tally: Tally, slots: Slots): Series {
  const sizes = sizesIn(artefact, tally, slots);
  if (tally.peaks) return sizes.slice();
  const around = new Float64Array(LASTING_SLOTS);
  return sizes.map((_, slot) => {
    for (let other = 0; other < LASTING_SLOTS; other++) around[other] = sizes[slot + other - LASTING_REACH] ?? 0;
    return at(around.sort(), LASTING_REACH);
  });
}

function worstMoments(artefact: Artefact, { tally, onScreen }: Reading, slots: Slots): Moment[] {
  const sizes = lastingSizesIn(artefact, tally, slots);
  const degrees = onScreen && lastingSizesIn(artefact, onScreen.tally, slots);
  const unsmoothed = sizesIn(artefact, tally, slots);
  /** A level that is far under the peak beside it is only what is left of one jolt. */
  const causeIn = (slot: number): Cause | undefined => {
    if (tally.peaks) return tally.peaks.causes[slot];
    const around = unsmoothed.subarray(Math.max(0, slot - LASTING_REACH), slot + LASTING_REACH + 1);
    return Math.max(...around) > 2 * at(sizes, slot) ? "recovery" : undefined;
  };
  const moments: Moment[] = [];
  while (moments.length < MOST_MOMENTS) {
    let worst = 0;
    for (let slot = 1; slot < sizes.length; slot++) if (at(sizes, slot) > at(sizes, worst)) worst = slot;
    if (!(at(sizes, worst) > 0)) break;
    const start = itemAt(slots.starts, worst);
    const seconds = tally.peaks ? at(tally.peaks.times, worst) : start + itemAt(slots.seconds, worst) / 2;
    moments.push({
      seconds,
      size: at(sizes, worst),
      degrees: degrees && at(degrees, worst),
      cause: causeIn(worst),
    });
    const isNear = (slot: number) => Math.abs((slots.starts[slot] ?? Infinity) - start) < MOMENTS_APART;
    for (const step of [-1, 1]) for (let slot = worst; isNear(slot); slot += step) sizes[slot] = 0;
  }
  return moments;
}

const known = new WeakMap<Reading, Moment[]>();

/** A car's worst few moments of an artefact, the worst first. */
export function momentsOf(artefact: Artefact<ArtefactKey>, { readings, slots }: CarSurvey): Moment[] {
  const reading = readings[artefact.key];
  if (!reading) return [];
  const moments = known.get(reading) ?? worstMoments(artefact, reading, slots);
  known.set(reading, moments);
  return moments;
}

/** The most of an artefact in any one slot: around a time, or else anywhere. */
export function peakOf(artefact: Artefact<ArtefactKey>, { readings, slots }: CarSurvey, seconds?: number): number {
  const reading = readings[artefact.key];
  if (!reading) return 0;
  const isNear = (slot: number) =>
    seconds === undefined || Math.abs(itemAt(slots.starts, slot) - seconds) < MOMENTS_APART / 2;
  return sizesIn(artefact, reading.tally, slots).reduce(
    (most, size, slot) => (isNear(slot) ? Math.max(most, size) : most),
    0,
  );
}
