import { itemAt } from "@/lib/arrays";
import { InputError } from "@/lib/input-error";
import { intervalOf } from "@/lib/maths/search";
import { quoted } from "@/lib/tables/read-grid";
import type { CarFootage, Footage } from "../artefacts/footage";
import { type CarSurvey, survey } from "../artefacts/survey";
import { SLOWEST } from "../artefacts/take";
import { carNamed, listCars } from "../traces/logs/cars";
import { at, lastOf } from "../traces/motion/series";

/** A log, or a recipe's run, with its artefacts measured. */
export interface Subject {
  name: string;
  footage: Footage;
  cars: CarSurvey[];
  /** What was passed over or assumed in reading it. */
  notes: string[];
}

/** In seconds. Less than this holds too few blocks to test. */
const SHORTEST = 2;
/** A car is missing if it is there for less of its log than in the baseline, by over this share. */
const MOST_ABSENCE = 0.1;

export function filmOf({ footage }: Subject, { name }: CarSurvey): CarFootage {
  return itemAt(
    footage.cars.filter((car) => car.name === name),
    0,
  );
}

/** The frame that is nearest to a time. */
export function frameAt({ time }: CarFootage, seconds: number): number {
  const frame = intervalOf(time, seconds);
  return frame + Number(at(time, frame + 1) - seconds < seconds - at(time, frame));
}

function placeOf(name: string, { line }: CarFootage, frame = 0): string {
  return line ? `${name}, line ${line.at(frame)}` : name;
}

/** Throws an InputError for footage in which no fault could show, since that must not pass. */
export function subjectOf(name: string, footage: Footage, notes: string[] = []): Subject {
  const subject = { name, footage, cars: survey(footage), notes };
  if (subject.cars.length === 0) throw new InputError(`${name}: no car has frames in the stretch to check`);
  for (const car of subject.cars) {
    if (car.seconds >= SHORTEST) continue;
    const cause = `only ${car.seconds.toFixed(1)} s of car ${quoted(car.name)} can be measured`;
    const need = `a check needs ${SHORTEST} s or more, in frames under half a second apart`;
    throw new InputError(`${placeOf(name, filmOf(subject, car), -1)}: ${cause}: ${need}`);
  }
  if (!subject.cars.some(({ driving }) => driving.speed.some((speed) => speed >= SLOWEST))) {
    const cause = `no true car ever reaches ${SLOWEST} m/s, so there is nothing to check`;
    throw new InputError(`${name}: ${cause}: did the race start, and are the units right?`);
  }
  return subject;
}

/** In seconds, from the first frame of any car to the last. */
export function lengthOf({ footage: { cars } }: Subject): number {
  return Math.max(...cars.map(({ time }) => lastOf(time))) - Math.min(...cars.map(({ time }) => at(time, 0)));
}

function refuseAbsence(subject: Subject, car: CarSurvey, baseline: Subject, partner: CarSurvey): void {
  const stay = ({ time }: CarFootage) => lastOf(time) - at(time, 0);
  const film = filmOf(subject, car);
  const [share, usual] = [stay(film) / lengthOf(subject), stay(filmOf(baseline, partner)) / lengthOf(baseline)];
  if (share >= usual - MOST_ABSENCE) return;
  const [from, to] = [at(film.time, 0), lastOf(film.time)];
  const cause = `car ${quoted(car.name)} is missing for ${(lengthOf(subject) - stay(film)).toFixed(1)} s`;
  const when = `it is there only from ${from.toFixed(1)} s to ${to.toFixed(1)} s, and stays longer in ${baseline.name}`;
  const edge = from > lengthOf(subject) - to ? 0 : -1;
  throw new InputError(
    `${placeOf(subject.name, film, edge)}: ${cause}: ${when}. If that is meant, add --cars-may-leave`,
  );
}

/** The baseline's car for each of the subject's. Throws an InputError if a car is missing from either. */
export function partnersIn(baseline: Subject, subject: Subject, carsMayLeave = false): CarSurvey[] {
  const areAlone = baseline.cars.length === 1 && subject.cars.length === 1;
  const partnerIn = (other: Subject, own: Subject, car: CarSurvey): CarSurvey => {
    const partner = areAlone ? other.cars[0] : carNamed(other.cars, car.name);
    if (partner) return partner;
    const cause = `car ${quoted(car.name)} is missing from ${other.name}, which has ${listCars(other.cars)}`;
    throw new InputError(`${placeOf(own.name, filmOf(own, car))}: ${cause}: log the same cars in both`);
  };
  for (const car of baseline.cars) partnerIn(subject, baseline, car);
  return subject.cars.map((car) => {
    const partner = partnerIn(baseline, subject, car);
    if (!carsMayLeave) refuseAbsence(subject, car, baseline, partner);
    return partner;
  });
}
