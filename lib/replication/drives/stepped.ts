import type { World } from "@/lib/clip/clip";
import { type DriveCar, LEAD_IN_LIMIT_SECONDS, type TrueDrive } from "./drive";

/** One car at each of a recipe's steps. */
export function stepped(
  car: DriveCar,
  world: World,
  { seconds, stepHz }: { seconds: number; stepHz: number },
): TrueDrive {
  const pastSteps = Math.floor(LEAD_IN_LIMIT_SECONDS * stepHz);
  const sample = (firstStep: number, length: number) =>
    Array.from({ length }, (_, index) => car.stateAt((firstStep + index) / stepHz));
  const [past, states] = [sample(-pastSteps, pastSteps), sample(0, Math.round(seconds * stepHz) + 1)];
  return { world, name: car.name, past, states, logged: car.logged?.(stepHz) };
}
