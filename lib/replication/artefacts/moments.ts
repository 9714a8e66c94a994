import { itemAt } from "@/lib/arrays";
import { at, numbersFrom, type Series } from "../traces/motion/series";
import type { Artefact } from "./artefact";
import type { Reading } from "./survey";
import { levelOf, SLOT_SECONDS, type Slots, type Tally } from "./tally";

export interface Moment {
  seconds: number;
  /** In the artefact's `momentUnit`. */
  size: number;
  /** Null unless it is a length and the camera is known. */
  degrees: number | null;
}

/** In seconds. What happens closer together than this is taken to have one cause. */
export const MOMENTS_APART = 3;

/** In each slot, its largest episode, or else its level. */
export function sizesIn(artefact: Artefact, { amounts, peaks }: Tally, { seconds }: Slots): Series {
  if (peaks) return peaks.sizes;
  // A slot that holds only a frame or two must not pass for a moment.
  const counted = (slot: number) => Math.max(itemAt(seconds, slot), SLOT_SECONDS / 2);
  return numbersFrom(amounts.length, (slot) => levelOf(artefact, at(amounts, slot), counted(slot)));
}

/** The worst first. */
export function worstMoments(artefact: Artefact, { tally, onScreen }: Reading, slots: Slots, most: number): Moment[] {
  const sizes = sizesIn(artefact, tally, slots).slice();
  const degrees = onScreen && sizesIn(artefact, onScreen.tally, slots);
  const moments: Moment[] = [];
  while (moments.length < most) {
    let worst = 0;
    for (let slot = 1; slot < sizes.length; slot++) if (at(sizes, slot) > at(sizes, worst)) worst = slot;
    if (!(at(sizes, worst) > 0)) break;
    const start = itemAt(slots.starts, worst);
    const seconds = tally.peaks ? at(tally.peaks.times, worst) : start + itemAt(slots.seconds, worst) / 2;
    moments.push({ seconds, size: at(sizes, worst), degrees: degrees && at(degrees, worst) });
    const isNear = (slot: number) => Math.abs((slots.starts[slot] ?? Infinity) - start) < MOMENTS_APART;
    for (const step of [-1, 1]) for (let slot = worst; isNear(slot); slot += step) sizes[slot] = 0;
  }
  return moments;
}
