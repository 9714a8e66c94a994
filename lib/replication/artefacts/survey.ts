import { sum } from "@/lib/maths/summary";
import { ARTEFACTS, type ArtefactKey, type ArtefactLevels, hasSizeOnScreen } from ".";
import type { Artefact } from "./artefact";
import { type Driving, drivingOf } from "./driving";
import type { CarFootage, Footage } from "./footage";
import { type Take, takesOf } from "./take";
import {
  addEpisodes,
  addSlots,
  addValues,
  blankTally,
  episodesOnScreen,
  levelOf,
  type Slots,
  type Tally,
  valuesOnScreen,
} from "./tally";

/** One artefact of one car. */
export interface Reading {
  level: number;
  tally: Tally;
  /** The same in degrees of view, for a length, where the camera is known. */
  onScreen: { level: number; tally: Tally } | null;
}

export interface CarSurvey {
  name: string;
  /** The time that was measured. */
  seconds: number;
  /** The mean time between frames. */
  frameSeconds: number;
  slots: Slots;
  driving: Driving;
  levels: ArtefactLevels;
  readings: Record<ArtefactKey, Reading | null>;
}

function read(artefact: Artefact, takes: { take: Take; slotOf: Uint32Array }[], slots: Slots): Reading | null {
  if (takes.length === 0) return null;
  const hasEpisodes = artefact.pooling === "per second" || artefact.pooling === "percent of time";
  const isSquared = artefact.pooling === "root mean square";
  const isFilmed = hasSizeOnScreen(artefact) && takes.every(({ take }) => take.camera);
  const tally = blankTally(slots.starts.length, hasEpisodes);
  const seen = isFilmed ? blankTally(slots.starts.length, hasEpisodes) : null;
  for (const { take, slotOf } of takes) {
    const found = artefact.find(take);
    if (!found) return null;
    if (Array.isArray(found)) {
      addEpisodes(tally, found, take, slotOf);
      if (seen) addEpisodes(seen, episodesOnScreen(found, take), take, slotOf);
    } else {
      addValues(tally, found.values, isSquared, take, slotOf);
      if (seen) addValues(seen, valuesOnScreen(found, take), isSquared, take, slotOf);
    }
  }
  const pooled = ({ amounts }: Tally) => levelOf(artefact, sum(amounts), sum(slots.seconds));
  return { level: pooled(tally), tally, onScreen: seen && { level: pooled(seen), tally: seen } };
}

export function eachArtefact<Value>(pick: (artefact: Artefact<ArtefactKey>) => Value): Record<ArtefactKey, Value> {
  const entries = ARTEFACTS.map((artefact) => [artefact.key, pick(artefact)]);
  return Object.fromEntries(entries) as Record<ArtefactKey, Value>;
}

export function surveyCar(footage: Footage, car: CarFootage): CarSurvey {
  const slots: Slots = { starts: [], seconds: [] };
  const takes = takesOf(footage, car).map((take) => ({ take, slotOf: addSlots(slots, take) }));
  const readings = eachArtefact((artefact) => read(artefact, takes, slots));
  const levels = eachArtefact(({ key }) => readings[key]?.level ?? null);
  const seconds = sum(slots.seconds);
  const frameSeconds = seconds / sum(takes.map(({ take }) => take.time.length - 1));
  return { name: car.name, seconds, frameSeconds, slots, driving: drivingOf(takes, slots), levels, readings };
}

/** Measures every artefact of every car but the viewer's own, whose replica is its true self. */
export function survey(footage: Footage): CarSurvey[] {
  return footage.cars.filter(({ truth, replica }) => truth !== replica).map((car) => surveyCar(footage, car));
}
