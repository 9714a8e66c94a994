import { dirname } from "node:path";
import { InputError, parseInput } from "@/lib/input-error";
import { randomStream } from "@/lib/maths/random";
import type { LearnedModel } from "@/lib/replication/learned/model";
import { makeOutputFolder, writeOutputFile } from "./files";
import { printTable } from "./print";
import { trainBlender } from "./train/blender";
import { trainCollision } from "./train/collision";
import { trainPredictor } from "./train/predictor";
import { type Trainer, type Training, trainingSchema } from "./train/trainer";

const VEHICLE = ["mass", "power", "grip"] as const;

/** `takes` lists the options that apply, besides the seed and the numbers of steps and drives. */
const TRAINERS: Record<LearnedModel["kind"], { train: Trainer; takes: readonly (keyof Training)[] }> = {
  predictor: { train: trainPredictor, takes: [...VEHICLE, "form", "horizonMs", "recorded"] },
  collision: { train: trainCollision, takes: VEHICLE },
  blender: { train: trainBlender, takes: ["grip"] },
};

const LIBRARIES = ["core", "layers", "backend-wasm"].map((name) => `@tensorflow/tfjs-${name}@4.22.0`).join(" ");

async function loadFit(): Promise<typeof import("./train/fit")> {
  try {
    return await import("./train/fit");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw error;
    throw new InputError(
      `training needs TensorFlow.js. Install it beside Ghostlap (with -g if Ghostlap is global):\n  npm install ${LIBRARIES}`,
    );
  }
}

function refuseIdleOptions(kind: LearnedModel["kind"], given: Partial<Training>): void {
  const flagOf = (key: string) => `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  const applying: string[] = ["seed", "steps", "drives", ...TRAINERS[kind].takes];
  const idle = Object.keys(given).find((key) => !applying.includes(key));
  if (idle) throw new InputError(`${flagOf(idle)} does not apply to a ${kind} model`);
  const generating = [...VEHICLE, "drives"].find((key) => key in given);
  if (given.recorded && generating) throw new InputError(`--${generating} does not apply to recorded drives`);
}

export async function trainCommand(
  kind: LearnedModel["kind"],
  { out, ...given }: Partial<Training> & { out: string },
): Promise<void> {
  refuseIdleOptions(kind, given);
  const training = parseInput(trainingSchema, given);
  const { fit } = await loadFit();
  await makeOutputFolder(dirname(out));
  const { model, report } = await TRAINERS[kind].train(training, (lesson) =>
    fit(lesson, training.steps, randomStream(training.seed, `${lesson.name} network`)),
  );
  printTable(report);
  await writeOutputFile(out, `${JSON.stringify(model)}\n`);
  console.log(`\nWrote ${out}`);
}
