import { itemAt } from "@/lib/arrays";
import { ARTEFACTS, type ArtefactKey, artefactNamed } from "../artefacts";
import type { Artefact } from "../artefacts/artefact";
import type { CarFootage, Poses } from "../artefacts/footage";
import { type Moment, momentsOf } from "../artefacts/moments";
import type { CarSurvey } from "../artefacts/survey";
import { magnitude, wrapAngle } from "../state";
import { carNamed } from "../traces/logs/cars";
import { at, type Series } from "../traces/motion/series";
import type { CheckedFile } from "./check";
import { filmOf, frameAt, type Subject } from "./subject";
import { groupedRegressions } from "./summary";
import { carText, momentText, timeText } from "./wording";

/** x, y, z and heading, with the true car's place at the moment as the origin. */
export type ExcerptPose = [number, number, number, number];

/** A few seconds of one car, at the log's own frames. */
export interface Excerpt {
  caption: string;
  /** In seconds, from the moment. */
  time: number[];
  truth: ExcerptPose[];
  replica: ExcerptPose[];
  /** The replicas that come near, at the same frames. Null while one is not there. */
  others: (ExcerptPose | null)[][];
}

/** One bad moment, with what the baseline has to set beside it. */
export interface Showing {
  title: string;
  detail: string;
  failed: boolean;
  /** Whether it is a fault of heading rather than of position. */
  isAngle: boolean;
  carLength: number;
  now: Excerpt;
  /** The baseline where it passes the same place, and at its own worst moment, as far as it has those. */
  before: { label: string; excerpt: Excerpt }[];
}

export const EXCERPT_REACH = 2;
const MOST_SHOWINGS = 12;
const MOST_OTHERS = 3;
/** In metres: how near another car must come to be drawn, and the baseline's car to be at the same place. */
const NEAR = { car: 25, place: 15 };

const rounded = (value: number): number => Math.round(value * 1000) / 1000;

function excerptOf(subject: Subject, film: CarFootage, seconds: number): Excerpt {
  const [first, middle, last] = [-EXCERPT_REACH, 0, EXCERPT_REACH].map((offset) => frameAt(film, seconds + offset));
  const times = [...film.time.subarray(first, (last ?? 0) + 1)];
  const from = (values: Series | null, origin: Series | null, frame: number) =>
    rounded(values && origin ? at(values, frame) - at(origin, middle ?? 0) : 0);
  const poseIn = (car: CarFootage, { x, y, z, heading }: Poses, when: number): ExcerptPose => {
    const [frame, origin] = [frameAt(car, when), film.truth];
    return [from(x, origin.x, frame), from(y, origin.y, frame), from(z, origin.z, frame), rounded(at(heading, frame))];
  };
  const replica = times.map((when) => poseIn(film, film.replica, when));
  const isThere = (car: CarFootage, when: number) => Math.abs(at(car.time, frameAt(car, when)) - when) < 0.25;
  const others = subject.footage.cars
    .filter((car) => car !== film)
    .map((car) => {
      const poses = times.map((when) => (isThere(car, when) ? poseIn(car, car.replica, when) : null));
      const gaps = replica.map(([x, y], frame) => {
        const pose = poses[frame];
        return pose ? magnitude(pose[0] - x, pose[1] - y) : Infinity;
      });
      return { poses, gap: Math.min(...gaps) };
    })
    .filter(({ gap }) => gap < NEAR.car)
    .sort((one, other) => one.gap - other.gap);
  return {
    caption: `${subject.name}, at ${timeText(seconds)}`,
    time: times.map((when) => rounded(when - seconds)),
    truth: times.map((when) => poseIn(film, film.truth, when)),
    replica,
    others: others.slice(0, MOST_OTHERS).map(({ poses }) => poses),
  };
}

/** When the baseline's true car came nearest to that place, going the same way. Of laps that are alike, the nearest in time. */
function samePlace(film: CarFootage, seconds: number, { time, truth }: CarFootage): number | null {
  const frame = frameAt(film, seconds);
  let [least, when]: [number, number | null] = [Infinity, null];
  for (let other = 0; other < time.length; other++) {
    const gap = magnitude(at(truth.x, other) - at(film.truth.x, frame), at(truth.y, other) - at(film.truth.y, frame));
    if (gap > NEAR.place || Math.abs(wrapAngle(at(truth.heading, other) - at(film.truth.heading, frame))) > 1) continue;
    const cost = gap + 0.02 * Math.abs(at(time, other) - seconds);
    if (cost < least) [least, when] = [cost, at(time, other)];
  }
  return when;
}

interface Candidate {
  artefact: Artefact<ArtefactKey>;
  car: string;
  moment: Moment;
  failed: boolean;
}

/** What failed comes first, and then the worst of what could be seen at all. */
function candidatesIn(file: CheckedFile): Candidate[] {
  const leading = groupedRegressions(file).map(({ worst }) => worst);
  const failing = [...new Set([...leading, ...file.regressions])];
  const failed = [0, 1].flatMap((rank) =>
    failing.flatMap(({ artefact, car, moments }) =>
      moments.slice(rank, rank + 1).map((moment) => ({ artefact: artefactNamed(artefact), car, moment, failed: true })),
    ),
  );
  if (failed.length > 0) return failed;
  const weightOf = ({ artefact, moment }: Candidate) => moment.size / artefact.limits.moment;
  const worst = ARTEFACTS.flatMap((artefact: Artefact<ArtefactKey>) =>
    file.cars
      .flatMap(({ car, worst: { [artefact.key]: moment } }) => (moment ? { artefact, car, moment, failed: false } : []))
      .sort((one, other) => weightOf(other) - weightOf(one))
      .slice(0, 1),
  ).sort((one, other) => weightOf(other) - weightOf(one));
  return worst.filter((candidate, rank) => rank === 0 || weightOf(candidate) >= 1);
}

/** The worst moments of a checked file. One fault shows in several artefacts, and is shown once, under the first. */
export function showingsOf(file: CheckedFile, subject: Subject, baseline: Subject | null): Showing[] {
  const distinct: Candidate[] = [];
  for (const each of candidatesIn(file)) {
    const isShown = ({ car, moment }: Candidate) =>
      car === each.car && Math.abs(moment.seconds - each.moment.seconds) < EXCERPT_REACH / 2;
    if (!distinct.some(isShown)) distinct.push(each);
  }
  return distinct.slice(0, MOST_SHOWINGS).map(({ artefact, car, moment, failed }) => {
    const surveyIn = ({ cars }: Subject): CarSurvey => carNamed(cars, car) ?? itemAt(cars, 0);
    const film = filmOf(subject, surveyIn(subject));
    const beside = (old: Subject) => {
      const oldFilm = filmOf(old, surveyIn(old));
      const choices = {
        "the same place": samePlace(film, moment.seconds, oldFilm),
        "its own worst moment": momentsOf(artefact, surveyIn(old))[0]?.seconds ?? null,
      };
      const found = Object.entries(choices).filter(([, seconds]) => seconds !== null);
      return (found.length > 0 ? found : [["the same time", null] as const]).map(([label, seconds]) => ({
        label,
        excerpt: excerptOf(old, oldFilm, seconds ?? at(oldFilm.time, frameAt(oldFilm, moment.seconds))),
      }));
    };
    return {
      title: `${artefact.label}, ${carText(car)}`,
      detail: `${momentText(artefact, moment)} at ${timeText(moment.seconds)}`,
      failed,
      isAngle: artefact.momentUnit === "rad",
      carLength: subject.footage.carLength,
      now: excerptOf(subject, film, moment.seconds),
      before: baseline ? beside(baseline) : [],
    };
  });
}
