import { InputError } from "@/lib/input-error";
import { randomStream } from "@/lib/maths/random";
import { loadPhysics } from "@/lib/replication/car/physics";
import { randomKeys } from "@/lib/replication/drives/random-keys";
import { MODEL_HEADER } from "@/lib/replication/learned/model";
import { MOTION_MIRROR, motionExample, networkPredictor } from "@/lib/replication/learned/motion";
import { FORMULAS, predictionErrors } from "@/lib/replication/learned/prediction-error";
import { mix } from "@/lib/replication/state";
import { DESCRIBE_DRIVE } from "@/lib/replication/traces/library/describe";
import type { Course } from "@/lib/replication/traces/motion/motion";
import { readInputFile } from "../files";
import { reportProgress } from "../progress";
import { holdOut, pickAtRandom, SHORTEST_AGE, type Trainer, type Training } from "./trainer";

const DEFAULT_DRIVES = 60;
const DRIVE_SECONDS = 120;

async function generatedDrives({ mass, power, grip, seed, drives = DEFAULT_DRIVES }: Training): Promise<Course[]> {
  const physics = await loadPhysics();
  const settings = randomKeys.schema.parse({ kind: "random-keys", mass, power, grip });
  return Array.from({ length: drives }, (_, index) => {
    // No recipe draws from this stream, whatever its seed.
    const random = randomStream(seed, `training drive ${index}`);
    const { stateAt } = randomKeys.create(settings, { seconds: DRIVE_SECONDS, random }, physics);
    reportProgress(index + 1, drives, "drives");
    return { seconds: DRIVE_SECONDS, stateAt };
  });
}

async function recordedDrives(paths: string[], horizonSeconds: number): Promise<Course[]> {
  if (new Set(paths).size < Math.max(2, paths.length)) {
    throw new InputError("give two or more different recorded drives: the last is kept for measuring the error");
  }
  const courses: Course[] = [];
  for (const path of paths) {
    const describe = DESCRIBE_DRIVE[/\.json$/i.test(path) ? "recording" : "trace"];
    const { course } = await describe(await readInputFile(path), path, {});
    if (course.seconds <= horizonSeconds) throw new InputError(`${path} is no longer than the horizon`);
    courses.push(course);
  }
  return courses;
}

export const trainPredictor: Trainer = async (training, fit) => {
  const { form, recorded, seed } = training;
  const horizonSeconds = training.horizonMs / 1000;
  const { taught, unseen } = holdOut(
    await (recorded ? recordedDrives(recorded, horizonSeconds) : generatedDrives(training)),
  );
  const random = randomStream(seed, "examples");
  const network = await fit({
    name: "prediction",
    mirror: MOTION_MIRROR,
    drawExample() {
      const { seconds, stateAt } = pickAtRandom(taught, random);
      const age = mix(SHORTEST_AGE, horizonSeconds, random());
      const time = random() * (seconds - age);
      return motionExample(form, stateAt(time), stateAt(time + age), age);
    },
  });
  const horizons = [0.2, 0.4, 0.6, 0.8, 1].map((share) => share * horizonSeconds);
  const predictors = { ...FORMULAS, neural: networkPredictor(network, form, horizonSeconds) };
  return {
    model: { ...MODEL_HEADER, kind: "predictor", training, form, horizonSeconds, network },
    report: [
      ["Mean error on unseen drives (m)", ...horizons.map((age) => `${Math.round(age * 1000)} ms`)],
      ...Object.entries(predictors).map(([name, predict]) => [
        name,
        ...predictionErrors(predict, unseen, horizons).map((error) => error.toFixed(4)),
      ]),
    ],
  };
};
