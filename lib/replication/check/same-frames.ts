import { itemAt } from "@/lib/arrays";
import type { CarFootage, Poses } from "../artefacts/footage";
import { type CarSurvey, surveyCar } from "../artefacts/survey";
import { at, lastOf, numbersFrom, quantileOf, type Series, stepsOf } from "../traces/motion/series";
import { type Finding, type Judging, judge } from "./judge";
import { filmOf, frameAt, type Subject } from "./subject";

/** Frames that are this many times longer can hide a leap, or make one of a blend. */
const SLOWER = 1.2;

const longFrame = ({ time }: CarFootage): number => quantileOf(stepsOf(time), 0.9);

/** The car as a log with the other's frames would have caught it. */
function thinned(film: CarFootage, slower: CarFootage): CarFootage {
  const [steps, longest] = [stepsOf(slower.time), 2 * longFrame(slower)];
  const kept: number[] = [];
  for (let [when, step] = [at(film.time, 0), 0]; when <= lastOf(film.time); step++) {
    const frame = frameAt(film, when);
    if (frame !== kept.at(-1)) kept.push(frame);
    when += Math.min(at(steps, step % steps.length), longest);
  }
  const pick = (values: Series) => numbersFrom(kept.length, (index) => at(values, itemAt(kept, index)));
  const poses = ({ x, y, z, heading }: Poses) => ({ x: pick(x), y: pick(y), z: z && pick(z), heading: pick(heading) });
  return { name: film.name, time: pick(film.time), truth: poses(film.truth), replica: poses(film.replica) };
}

function atSlowerRate(subject: Subject, car: CarSurvey, other: CarFootage): CarSurvey {
  const film = filmOf(subject, car);
  if (longFrame(other) < SLOWER * longFrame(film)) return car;
  const slower = thinned(film, other);
  return surveyCar({ ...subject.footage, cars: [slower] }, slower);
}

/**
 * Twenty snaps a second cannot be told apart at thirty frames a second. So between logs of different frame rates, an
 * artefact that is found frame by frame fails only if it also does once the faster log is thinned to the slower's frames.
 */
export function confirmedAtSameFrames(
  findings: Finding[],
  [subject, baseline]: [Subject, Subject],
  partners: readonly CarSurvey[],
  judging: Judging,
): Finding[] {
  const isInDoubt = ({ artefact, reason }: Finding) => artefact.isFoundByFrame && reason !== "limit";
  if (!findings.some(isInDoubt)) return findings;
  const cars = subject.cars.map((car, index) => atSlowerRate(subject, car, filmOf(baseline, itemAt(partners, index))));
  const old = partners.map((car, index) => atSlowerRate(baseline, car, filmOf(subject, itemAt(subject.cars, index))));
  if (cars.every((car, index) => car === subject.cars[index] && old[index] === partners[index])) return findings;
  const again = judge(cars, old, judging);
  return findings.filter(
    (found) =>
      !isInDoubt(found) ||
      again.some(({ artefact, now }) => artefact === found.artefact && now.name === found.now.name),
  );
}
