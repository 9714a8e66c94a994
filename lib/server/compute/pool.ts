import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import type { InputError } from "@/lib/input-error";
import type * as tasks from "./tasks";

type Tasks = typeof tasks;

/** Runs one of the functions in tasks.ts on a worker thread, which never opens the database. */
export type Compute = <Name extends keyof Tasks>(
  name: Name,
  input: Parameters<Tasks[Name]>[0],
) => Promise<Awaited<ReturnType<Tasks[Name]>>>;

export type Outcome =
  { value: unknown } | ({ name: string } & Pick<InputError, "message" | "stack" | "faults" | "place">);

// At least two, so that one long analysis does not hold up every export and bake.
const MOST_THREADS = Math.min(4, Math.max(2, availableParallelism() - 1));
const IDLE_MS = 60_000;

export function startCompute(): { compute: Compute; stop: () => Promise<void> } {
  const pool = new Piscina<unknown, Outcome>({
    filename: new URL("./compute-worker.js", import.meta.url).href,
    minThreads: 0,
    maxThreads: MOST_THREADS,
    idleTimeout: IDLE_MS,
  });
  const compute = async (name: string, input: unknown): Promise<unknown> => {
    const outcome = await pool.run({ name, input });
    if ("value" in outcome) return outcome.value;
    throw Object.assign(new Error(outcome.message), outcome);
  };
  return { compute: compute as Compute, stop: () => pool.destroy() };
}
