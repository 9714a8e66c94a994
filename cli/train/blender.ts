import { z } from "zod";
import { distanceBetween, shifted } from "@/lib/clip/geometry";
import { type Random, randomStream } from "@/lib/maths/random";
import { GRAVITY } from "@/lib/replication/car/vehicle";
import { BLEND_MIRROR, blendExample, DRIFT_SECONDS, networkPlanner } from "@/lib/replication/learned/blending";
import { MODEL_HEADER } from "@/lib/replication/learned/model";
import { type BlendProblem, PLAN_STEP_SECONDS, PLAN_STEPS } from "@/lib/replication/learned/plans";
import { loadSolver, programmeParameters, solveBlend } from "@/lib/replication/learned/programme";
import { AT_REST, FULL_TURN } from "@/lib/replication/state";
import { reportProgress } from "../progress";
import { holdOut, pickAtRandom, type Trainer } from "./trainer";

const DEFAULT_PROBLEMS = 2500;
/** In metres, of offset and drift together. */
const LARGEST_PROBLEM = 6;
/** In radians a second. */
const FASTEST_TURN = 1;
const REPORTED_STEPS = [5, 10, 15, 20, 25];

/** A replica knocked off a prediction that accelerates as hard as the tyres allow, or less. Small knocks are commonest. */
function anyProblem(grip: number, random: Random): BlendProblem {
  const anyWay = (length: number) => shifted(AT_REST, random() * FULL_TURN, length);
  const size = LARGEST_PROBLEM * random() ** 3;
  const offsetShare = random();
  const [direction, acceleration] = [random() * FULL_TURN, random() * grip * GRAVITY];
  const turnEachStep = (2 * random() - 1) * FASTEST_TURN * PLAN_STEP_SECONDS;
  return {
    offset: anyWay(size * offsetShare),
    drift: anyWay((size * (1 - offsetShare)) / DRIFT_SECONDS),
    accelerations: Array.from({ length: PLAN_STEPS }, (_, step) =>
      shifted(AT_REST, direction + turnEachStep * step, acceleration),
    ),
  };
}

export const trainBlender: Trainer = async (training, fit) => {
  const { grip, seed, drives = DEFAULT_PROBLEMS } = training;
  const solver = await loadSolver();
  const programme = z.object(programmeParameters).parse({});
  const random = randomStream(seed, "examples");
  const { taught, unseen } = holdOut(
    Array.from({ length: drives }, (_, index) => {
      const problem = anyProblem(grip, random);
      reportProgress(index + 1, drives, "cone programmes");
      return { problem, solution: solveBlend(solver, problem, programme) };
    }),
  );
  const network = await fit({
    name: "blending",
    mirror: BLEND_MIRROR,
    drawExample() {
      const { problem, solution } = pickAtRandom(taught, random);
      return blendExample(problem, solution, 1 + Math.floor(random() * PLAN_STEPS));
    },
  });
  const planner = networkPlanner(network);
  const errorAt = (step: number) =>
    unseen.reduce((sum, { problem, solution }) => sum + distanceBetween(planner(problem)(step), solution(step)), 0);
  return {
    model: { ...MODEL_HEADER, kind: "blender", training, network },
    report: [
      ["On unseen problems", ...REPORTED_STEPS.map((step) => `${Math.round(step * PLAN_STEP_SECONDS * 1000)} ms`)],
      [
        "mean distance from the solver's path (m)",
        ...REPORTED_STEPS.map((step) => (errorAt(step) / unseen.length).toFixed(4)),
      ],
    ],
  };
};
