import { itemAt } from "@/lib/arrays";
import { mean, median } from "@/lib/maths/summary";
import { allOf } from "@/lib/plain-words";
import { ARTEFACTS, artefactNamed } from "../artefacts";
import type { CarSurvey } from "../artefacts/survey";
import { harderOverall } from "./harder";
import { lengthOf, type Subject } from "./subject";

/** In seconds. */
const SHORT = 15;
/** Driving that differs by more than this many times is worth a word. */
const UNLIKE = 1.5;

function unchecked(one: Subject, other: Subject): string | false {
  const has = ({ cars }: Subject, key: (typeof ARTEFACTS)[number]["key"]) => cars.some((car) => car.readings[key]);
  const lost = ARTEFACTS.filter(({ key }) => has(other, key) && !has(one, key)).map(({ label }) => label.toLowerCase());
  return lost.length > 0 && `${one.name} lacks what it takes to measure ${allOf(lost)}, which went unchecked.`;
}

/** What limits a comparison, in sentences. `partners` are the baseline's cars in the subject's order. */
export function notesOnPair(subject: Subject, baseline: Subject, partners: readonly CarSurvey[]): string[] {
  const snaps = artefactNamed("snaps");
  const harder = mean(subject.cars.map((car, index) => harderOverall(snaps, car, itemAt(partners, index))));
  const [rate, oldRate] = [subject, baseline].map(({ cars }) => 1 / median(cars.map((car) => car.frameSeconds)));
  const [seconds, oldSeconds] = [lengthOf(subject), lengthOf(baseline)];
  return [
    unchecked(subject, baseline),
    unchecked(baseline, subject),
    harder > UNLIKE &&
      `The driving is up to ${harder.toFixed(1)} times as hard as in the baseline. That was allowed for, and could hide a regression of that size.`,
    Math.min(seconds, oldSeconds) < SHORT &&
      `With only ${Math.min(seconds, oldSeconds).toFixed(0)} s in a log, only large regressions can be told from chance.`,
    seconds < oldSeconds / 2 && `The log lasts ${seconds.toFixed(0)} s, and its baseline ${oldSeconds.toFixed(0)} s.`,
    rate !== undefined &&
      oldRate !== undefined &&
      Math.max(rate / oldRate, oldRate / rate) > UNLIKE &&
      `The log has ${rate.toFixed(0)} frames a second, and its baseline ${oldRate.toFixed(0)}.`,
  ].filter((note) => note !== false);
}

/** A logger that is handed one car twice would pass every check. */
export function notesOnSubject({ footage: { cars } }: Subject): string[] {
  const isCopy = cars.every(({ truth, replica }) =>
    truth.x.every((x, frame) => x === replica.x[frame] && truth.y[frame] === replica.y[frame]),
  );
  return isCopy ? ["Every replica is exactly where its true car is. Is the true car given for both?"] : [];
}
