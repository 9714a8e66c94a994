import type { Solver } from "scs-solver/dist/scs.js";
import { itemAt } from "@/lib/arrays";
import { quantity } from "../declaration";
import { magnitude } from "../state";
import { type BlendPlan, type BlendProblem, PLAN_STEP_SECONDS, PLAN_STEPS } from "./plans";

export const programmeParameters = {
  maxAcceleration: quantity(
    { title: "Acceleration limit", unit: "m/s²", description: "The replica exceeds it only at a cost." },
    { min: 1, max: 200, default: 20 },
  ),
  excessCost: quantity(
    {
      title: "Cost of excess",
      unit: "m·s²",
      description: "β: what each m/s² over the limit adds to the squared errors.",
    },
    { min: 0.001, max: 100, default: 0.1 },
  ),
};

export type Programme = Record<keyof typeof programmeParameters, number>;

let loading: Promise<Solver> | undefined;

/** For browsers, next.config.js redirects this import to lib/browser/solver.ts. */
export function loadSolver(): Promise<Solver> {
  loading ??= import("scs-solver/dist/scs.js").then(({ default: createSolver }) => createSolver());
  return loading;
}

const AXES = ["x", "y"] as const;
const SQUARED_STEP = PLAN_STEP_SECONDS ** 2;
const steps = Array.from({ length: PLAN_STEPS }, (_, step) => step);
/** Row 0 keeps the excess positive. Each step then has a cone of three rows: the bound, and the acceleration. */
const coneRow = (step: number): number => 1 + 3 * step;

/** The unknowns are the offsets at each step, x then y, and last the excess. An acceleration is a second difference. */
const COLUMNS: [row: number, value: number][][] = [
  ...steps.flatMap((step) =>
    AXES.map((_, axis) =>
      [-1, 2, -1]
        .slice(0, PLAN_STEPS - step)
        .map((value, later): [number, number] => [coneRow(step + later) + 1 + axis, value / SQUARED_STEP]),
    ),
  ),
  [[0, -1], ...steps.map((step): [number, number] => [coneRow(step), -1])],
];
const OFFSETS = Array.from({ length: 2 * PLAN_STEPS }, (_, index) => index);
const MATRICES = {
  m: coneRow(PLAN_STEPS),
  n: COLUMNS.length,
  A_x: COLUMNS.flat().map(([, value]) => value),
  A_i: COLUMNS.flat().map(([row]) => row),
  A_p: [0, ...COLUMNS.map((_, index) => COLUMNS.slice(0, index + 1).flat().length)],
  P_x: OFFSETS.map(() => 2),
  P_i: OFFSETS,
  P_p: [...OFFSETS, OFFSETS.length, OFFSETS.length],
};
const CONES = { z: 0, l: 1, q: steps.map(() => 3), qsize: PLAN_STEPS };
const TOLERANCE = 1e-5;
const MOST_ITERATIONS = 2000;

/** Minimises the squared offsets plus `excessCost` × θ, with no acceleration over `maxAcceleration` + θ. */
export function solveBlend(
  solver: Solver,
  { offset, drift, accelerations }: BlendProblem,
  programme: Programme,
): BlendPlan {
  // What the replica's acceleration would be at each step, were every later offset zero.
  const demands = accelerations.map((acceleration, step) =>
    AXES.map((axis) => {
      const known = [-offset[axis] - drift[axis] * PLAN_STEP_SECONDS, offset[axis]][step] ?? 0;
      return acceleration[axis] + known / SQUARED_STEP;
    }),
  );
  if (demands.every(([x = 0, y = 0]) => magnitude(x, y) <= programme.maxAcceleration)) return () => ({ x: 0, y: 0 });
  const b = [0, ...demands.flatMap((demand) => [programme.maxAcceleration, ...demand])];
  const c = [...OFFSETS.map(() => 0), programme.excessCost];
  const settings = new solver.ScsSettings();
  solver.setDefaultSettings(settings);
  Object.assign(settings, { verbose: 0, epsAbs: TOLERANCE, epsRel: TOLERANCE, maxIters: MOST_ITERATIONS });
  const { x } = solver.solve({ ...MATRICES, b, c }, CONES, settings);
  settings.delete();
  return (step) => ({ x: itemAt(x, 2 * step - 2), y: itemAt(x, 2 * step - 1) });
}
