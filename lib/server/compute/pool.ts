import { AsyncLocalStorage } from "node:async_hooks";
import { Piscina } from "piscina";
import type { InputError } from "@/lib/input-error";
import { FairQueue } from "./fair-queue";
import { type Lane, SHORT_WORK_BYTES, settingsOf } from "./lanes";
import { withStandIns } from "./shared-json";
import type * as tasks from "./tasks";

type Tasks = typeof tasks;

export interface ComputeOptions {
  /** Default: `short`, or `analysis` for a large input. */
  lane?: Lane;
  /** Whose turn it uses. Default: the study that the request or job is about. */
  owner?: string;
  /** Ends the computation, by ending its thread. */
  signal?: AbortSignal;
}

/** Runs one of the functions in tasks.ts on a worker thread, which never opens the database. */
export type Compute = <Name extends keyof Tasks>(
  name: Name,
  input: Parameters<Tasks[Name]>[0],
  options?: ComputeOptions,
) => Promise<Awaited<ReturnType<Tasks[Name]>>>;

export type TaskOutcome =
  { value: unknown } | ({ name: string } & Pick<InputError, "message" | "stack" | "faults" | "place">);

const IDLE_MS = 60_000;

const currentOwner = new AsyncLocalStorage<string>();

/** Whatever the work asks to have computed waits its turn as this owner's. */
export function onBehalfOf<Result>(owner: string, work: () => Result): Result {
  return currentOwner.run(owner, work);
}

function startThreads(script: URL, maxThreads: number, youngMegabytes?: number): Piscina<unknown, TaskOutcome> {
  const threads = new Piscina<unknown, TaskOutcome>({
    filename: script.href,
    minThreads: 0,
    maxThreads,
    idleTimeout: IDLE_MS,
    resourceLimits: youngMegabytes ? { maxYoungGenerationSizeMb: youngMegabytes } : {},
  });
  // Piscina emits what no task waits for, such as the result of one that was just cancelled. Unheard, it ends the process.
  threads.on("error", () => {});
  return threads;
}

function openLane(lane: Lane, script: URL) {
  const settings = settingsOf(lane);
  const queue = new FairQueue(settings);
  const pools = new Set<Piscina<unknown, TaskOutcome>>();
  const close = async (): Promise<void> => void (await Promise.all([...pools].map((threads) => threads.destroy())));
  const onThread = async (task: unknown, signal?: AbortSignal): Promise<TaskOutcome> => {
    const { atOnce, isThreadDiscarded, youngMegabytes } = settings;
    const [kept] = isThreadDiscarded ? [] : pools;
    const threads = kept ?? startThreads(script, isThreadDiscarded ? 1 : atOnce, youngMegabytes);
    pools.add(threads);
    try {
      return await threads.run(task, { signal });
    } finally {
      if (isThreadDiscarded) await threads.destroy().finally(() => pools.delete(threads));
    }
  };
  return {
    run: (task: unknown, owner: string, signal?: AbortSignal) => queue.run(owner, () => onThread(task, signal), signal),
    close,
  };
}

export function startCompute(script = new URL("./compute-worker.js", import.meta.url)): {
  compute: Compute;
  stop: () => Promise<void>;
} {
  const lanes = new Map<Lane, ReturnType<typeof openLane>>();
  const compute = async (name: string, input: unknown, options: ComputeOptions = {}): Promise<unknown> => {
    const { sent, bytes } = withStandIns(input);
    const { lane = bytes > SHORT_WORK_BYTES ? "analysis" : "short", owner = currentOwner.getStore() ?? "" } = options;
    const opened = lanes.get(lane) ?? openLane(lane, script);
    lanes.set(lane, opened);
    const outcome = await opened.run({ name, input: sent }, owner, options.signal);
    if ("value" in outcome) return outcome.value;
    throw Object.assign(new Error(outcome.message), outcome);
  };
  const stop = async (): Promise<void> => void (await Promise.all([...lanes.values()].map(({ close }) => close())));
  return { compute: compute as Compute, stop };
}
