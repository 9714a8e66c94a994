import type { TrueDrive } from "@/lib/replication/drives/drive";
import { loadDrive } from "@/lib/replication/drives/true-drive";
import { type DriveRecipeInput, driveRecipeSchema } from "@/lib/replication/recipe";

export const STEP_HZ = 50;

export const noFiles = (): Promise<Uint8Array> => Promise.reject(new Error("The comparisons use the default models."));

export const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

/** With seeds from 1. Training draws from streams that no recipe's seed gives. */
export async function unseenDrives(recipe: DriveRecipeInput, count: number): Promise<TrueDrive[]> {
  const drives: TrueDrive[] = [];
  for (let seed = 1; seed <= count; seed++) {
    drives.push((await loadDrive(driveRecipeSchema.parse({ ...recipe, seed }), noFiles))());
  }
  return drives;
}

export function mapValues<From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}
