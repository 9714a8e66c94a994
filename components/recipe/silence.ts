import { isUndisturbed, shownInstead } from "@/lib/replication/benchmark";
import type { Recipe } from "@/lib/replication/recipe";
import type { Run } from "@/lib/replication/run";
import { showsReplicas } from "@/lib/replication/scenarios";

/** Warns of a run in which the scheme under test has no packet to work on. Null for any other. */
export function silenceWarning(subject: string, recipe: Recipe, { cars, measures }: Run): string | null {
  if (!showsReplicas(recipe) || shownInstead(recipe) || isUndisturbed(recipe)) return null;
  if (measures.packets === 0)
    return `${subject} sends no packet during the clip, which therefore says little about its scheme. Make it send sooner, or make the clip longer.`;
  const packets = cars.flatMap((car) => car.packets);
  if (packets.length === 0 || packets.some(({ arrivedAt }) => arrivedAt !== null)) return null;
  return `${subject} loses every packet that it sends during the clip, which therefore says little about its scheme.`;
}
