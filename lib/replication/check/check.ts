import { InputError } from "@/lib/input-error";
import { ARTEFACTS, type ArtefactKey, type ArtefactLevels } from "../artefacts";
import { type Moment, momentsOf } from "../artefacts/moments";
import { type CarSurvey, eachArtefact } from "../artefacts/survey";
import { type ModelFacts, modelFacts } from "../rating/wording";
import { at } from "../traces/motion/series";
import { type Finding, type Judging, judge, type Reason } from "./judge";
import { type Limits, limitsOn } from "./limits";
import { notesOnPair, notesOnSubject } from "./notes";
import { type FileRating, lowestOf, notesOnRating, type RatingOptions, rateCars } from "./rating";
import { confirmedAtSameFrames } from "./same-frames";
import { filmOf, frameAt, partnersIn, type Subject } from "./subject";
import { regressionSentence } from "./wording";

export interface Regression {
  file: string;
  artefact: ArtefactKey;
  car: string;
  /** Of its worst moment, after the log's first frame. */
  seconds: number;
  /** Where that moment is in the file. Null for a recipe. */
  line: number | null;
  reason: Reason;
  level: number;
  baselineLevel: number | null;
  /** The worst first. */
  moments: Moment[];
  baselineWorst: Moment | null;
  message: string;
}

export interface CheckedCar {
  car: string;
  /** The time that was measured. */
  seconds: number;
  levels: ArtefactLevels;
  /** The same in degrees of view, for the lengths, where the camera is known. */
  degrees: ArtefactLevels;
  worst: Record<ArtefactKey, Moment | null>;
  baselineLevels: ArtefactLevels | null;
  /** The artefacts that could have failed. */
  judged: ArtefactKey[];
}

export interface CheckedFile {
  file: string;
  baseline: string | null;
  cars: CheckedCar[];
  regressions: Regression[];
  notes: string[];
  /** With a model. */
  rated?: FileRating;
}

/** What `ghostlap check --json` prints. */
export interface CheckResult {
  passed: boolean;
  regressions: Regression[];
  /** With a model: the lowest of any car in any file, or null if one is outside the range that was rated. */
  rating?: FileRating["rating"];
  outside?: (FileRating["outside"][number] & { file: string })[];
  minRating?: number;
  model?: ModelFacts;
  files: CheckedFile[];
}

export interface CheckOptions extends Judging, RatingOptions {
  carsMayLeave?: boolean;
}

const MOST_MOMENTS = 5;

function regressionOf(subject: Subject, finding: Finding, limits?: Limits): Regression {
  const { artefact, now, before, reason, moments } = finding;
  const film = filmOf(subject, now);
  const seconds = moments[0]?.seconds ?? at(film.time, 0);
  const facts = {
    file: subject.name,
    artefact: artefact.key,
    car: now.name,
    seconds,
    line: film.line?.[frameAt(film, seconds)] ?? null,
    reason,
    level: now.levels[artefact.key] ?? 0,
    baselineLevel: before?.levels[artefact.key] ?? null,
    moments: moments.slice(0, MOST_MOMENTS),
    baselineWorst: (before && momentsOf(artefact, before)[0]) ?? null,
  };
  return { ...facts, message: regressionSentence(artefact, facts, limitsOn(artefact, limits)) };
}

function checkedCar(car: CarSurvey, before: CarSurvey | undefined, limits?: Limits): CheckedCar {
  const judged = ARTEFACTS.filter((artefact) => {
    const { ignore, most } = limitsOn(artefact, limits);
    return !ignore && car.readings[artefact.key] && (most !== null || before?.readings[artefact.key]);
  });
  return {
    car: car.name,
    seconds: car.seconds,
    levels: car.levels,
    degrees: eachArtefact(({ key }) => car.readings[key]?.onScreen?.level ?? null),
    worst: eachArtefact((artefact) => momentsOf(artefact, car)[0] ?? null),
    baselineLevels: before?.levels ?? null,
    judged: judged.map(({ key }) => key),
  };
}

/** A limit that could never be reached must not look as if it were kept. */
function refuseIdleLimits({ name, cars }: Subject, limits?: Limits): void {
  for (const artefact of ARTEFACTS) {
    const { ignore, most } = limitsOn(artefact, limits);
    if (ignore || most === null || cars.some(({ readings }) => readings[artefact.key])) continue;
    throw new InputError(`${name}: the limits give ${artefact.key} a most, but measuring it needs ${artefact.needs}`);
  }
}

export function checkFile(subject: Subject, baseline: Subject | null, options: CheckOptions = {}): CheckedFile {
  const { limits, model } = options;
  refuseIdleLimits(subject, limits);
  const partners = baseline && partnersIn(baseline, subject, options.carsMayLeave);
  const found = judge(subject.cars, partners, options);
  const findings = baseline && partners ? confirmedAtSameFrames(found, [subject, baseline], partners, options) : found;
  const cars = subject.cars.map((car, index) => checkedCar(car, partners?.[index], limits));
  return {
    file: subject.name,
    baseline: baseline?.name ?? null,
    cars,
    regressions: findings.map((finding) => regressionOf(subject, finding, limits)),
    notes: [
      ...subject.notes,
      ...notesOnSubject(subject),
      ...(baseline?.notes.filter((note) => !subject.notes.includes(note)) ?? []).map(
        (note) => `In the baseline: ${note}`,
      ),
      ...(baseline && partners ? notesOnPair(subject, baseline, partners) : []),
      ...(model ? notesOnRating(cars, model) : []),
    ],
    ...(model && { rated: rateCars(cars, model, options) }),
  };
}

export const hasFailed = ({ regressions, rated }: CheckedFile): boolean =>
  regressions.length > 0 || rated?.passed === false;

export function resultOf(files: CheckedFile[], { model, minRating }: RatingOptions = {}): CheckResult {
  const ofModel = model && {
    rating: lowestOf(files.map(({ rated }) => rated?.rating ?? null)),
    outside: files.flatMap(({ file, rated }) => rated?.outside.map((each) => ({ file, ...each })) ?? []),
    minRating,
    model: modelFacts(model),
  };
  return { passed: !files.some(hasFailed), regressions: files.flatMap((file) => file.regressions), ...ofModel, files };
}
