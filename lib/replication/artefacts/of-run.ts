import type { CameraTrack, Pose } from "@/lib/clip/clip";
import { composeClip, type FilmedRun } from "@/lib/clip/compose";
import { type View, viewSchema } from "@/lib/clip/view";
import { mean } from "@/lib/maths/summary";
import { numbersFrom } from "../traces/motion/series";
import { ARTEFACTS, type ArtefactLevels, hasSizeOnScreen, onScreenMeasure } from ".";
import type { Footage, Places, Poses } from "./footage";
import { type CarSurvey, eachArtefact, survey } from "./survey";

export const USUAL_CAR_LENGTH = viewSchema.parse({}).carLength;

export type ShownRun = Omit<FilmedRun, "cars"> & { cars: (FilmedRun["cars"][number] & { name?: string })[] };

function columnsOf(poses: readonly Pose[]): Poses {
  const blank = () => new Float64Array(poses.length);
  const [x, y, z, heading] = [blank(), blank(), blank(), blank()];
  let step = 0;
  for (const pose of poses) {
    x[step] = pose.x;
    y[step] = pose.y;
    z[step] = pose.z;
    heading[step++] = pose.heading;
  }
  return { x, y, z, heading };
}

function placesOf({ poses }: CameraTrack, steps: number): Places {
  const along = (axis: "x" | "y" | "z") => numbersFrom(steps, (step) => (poses[step] ?? poses[0])?.position[axis] ?? 0);
  return { x: along("x"), y: along("y"), z: along("z") };
}

/** With a view, its camera is known, and cars have the size at which it draws them. */
export function footageOfRun(run: ShownRun, view?: View): Footage {
  const steps = run.cars[0]?.truth.poses.length ?? 0;
  const time = numbersFrom(steps, (step) => step * run.stepSeconds);
  const camera = view && placesOf(composeClip(run, view).camera, steps);
  const cars = run.cars.map((car, index) => {
    const truth = columnsOf(car.truth.poses);
    const isOwn = car.replica === car.truth && run.cars.length > 1;
    return {
      name: car.name ?? String(index + 1),
      time,
      truth,
      replica: isOwn ? truth : columnsOf(car.replica.poses),
      camera,
    };
  });
  const carLength = run.staging?.carLength ?? view?.carLength ?? USUAL_CAR_LENGTH;
  return { cars, road: run.world.road, carLength, hasHeadings: true };
}

export type ArtefactMeasures = ArtefactLevels & Record<string, number | null>;

/** Each artefact's mean over the cars, and its size on screen where that is known. */
export function meanArtefacts(cars: readonly CarSurvey[]): ArtefactMeasures {
  const overCars = (pick: (car: CarSurvey) => number | null | undefined) => {
    const known = cars.flatMap((car) => pick(car) ?? []);
    return known.length > 0 ? mean(known) : null;
  };
  const onScreen = ARTEFACTS.filter(hasSizeOnScreen).flatMap((artefact) => {
    const degrees = overCars(({ readings }) => readings[artefact.key]?.onScreen?.level);
    return degrees === null ? [] : [[onScreenMeasure(artefact).key, degrees]];
  });
  return { ...eachArtefact(({ key }) => overCars(({ levels }) => levels[key])), ...Object.fromEntries(onScreen) };
}

export function artefactsOfRun(run: ShownRun, view?: View): ArtefactMeasures {
  return meanArtefacts(survey(footageOfRun(run, view)));
}
