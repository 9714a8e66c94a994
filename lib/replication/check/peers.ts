import { sum } from "@/lib/maths/summary";
import type { ArtefactKey } from "../artefacts";
import type { Artefact } from "../artefacts/artefact";
import type { CarSurvey } from "../artefacts/survey";
import { levelOf, SLOT_SECONDS } from "../artefacts/tally";
import { numbersFrom, quantileOf } from "../traces/motion/series";

/** A car whose usual level is over this many times another's had other netcode, or a fault of its own. */
const ALIKE = 2;
/** A usual level is the one that this share of blocks stays under. */
const USUAL = { share: 0.75, blockSlots: 2 / SLOT_SECONDS };

function usualLevel(artefact: Artefact<ArtefactKey>, { readings, slots }: CarSurvey): number {
  const amounts = readings[artefact.key]?.tally.amounts ?? new Float64Array(0);
  const levels = numbersFrom(Math.ceil(amounts.length / USUAL.blockSlots), (block) => {
    const [from, upTo] = [block * USUAL.blockSlots, (block + 1) * USUAL.blockSlots];
    return levelOf(artefact, sum(amounts.subarray(from, upTo)), sum(slots.seconds.slice(from, upTo)));
  });
  return quantileOf(levels, USUAL.share);
}

/**
 * For each car, those that usually fared no worse, itself among them. Their bad moments play no part in the choice, or a
 * lucky car would have only lucky peers, and the same bad luck in the next race would look like a regression.
 */
export function peersAmong(artefact: Artefact<ArtefactKey>, cars: readonly CarSurvey[]): CarSurvey[][] {
  const levels = cars.map((car) => usualLevel(artefact, car));
  return levels.map((own) => cars.filter((_, other) => (levels[other] ?? 0) <= ALIKE * own + artefact.limits.rise));
}
