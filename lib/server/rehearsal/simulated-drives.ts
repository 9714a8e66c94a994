import { type PlannedTrial, subjectOf } from "@/lib/protocol/trial";
import type { Rater } from "@/lib/rehearsal/rater";
import type { driveSimulated } from "../compute/driving";
import { readBakedClip } from "../driving/replay-job";
import { runtime } from "../runtime";

export type SimulatedDrives = Map<number, Awaited<ReturnType<typeof driveSimulated>>>;

/** A rater's hands are as unsteady as this share of the noise in their ratings. */
const UNSTEADINESS_SHARE = 0.2;

/** By trial. `name` seeds them, with `seed`. */
export async function driveAsRater(
  versionId: string,
  plan: readonly PlannedTrial[],
  { reactionSeconds, noise }: Rater,
  { seed, name, signal }: { seed: number; name: string; signal: AbortSignal },
): Promise<SimulatedDrives> {
  const drives: SimulatedDrives = new Map();
  for (const [index, trial] of plan.entries()) {
    if (!trial.driving) continue;
    const bot = { reactionSeconds, unsteadiness: UNSTEADINESS_SHARE * noise, seed, purpose: `${name} drives ${index}` };
    const baked = await readBakedClip(versionId, subjectOf(trial).slot);
    drives.set(index, await runtime().compute("driveSimulated", { ...baked, task: trial.driving, ...bot }, { signal }));
  }
  return drives;
}
