import { serverPlugins } from "./plugins";
import type { Progress, Reply, TaskName, TaskResult } from "./simulation-tasks";

/** A worker thread that does one task at a time. It starts when first needed, and keeps its last drive. */
export class SimulationWorker {
  private worker: Worker | null = null;
  private abandon: (() => void) | null = null;

  /** Gives null if it was stopped. A task still under way is stopped first. */
  run<Name extends TaskName>(
    task: Name,
    input: unknown,
    onProgress?: (progress: Progress) => void,
  ): Promise<TaskResult<Name> | null> {
    if (this.abandon) this.stop();
    this.worker ??= new Worker(new URL("./simulation-worker.ts", import.meta.url), { type: "module" });
    const { worker } = this;
    return new Promise((resolve, reject) => {
      this.abandon = () => resolve(null);
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("progress" in data) return onProgress?.(data.progress);
        this.abandon = null;
        if ("error" in data) reject(new Error(data.error));
        else resolve(data.result as TaskResult<Name>);
      };
      worker.onerror = () => {
        reject(new Error("the simulator could not be loaded. Check the connection, and reload the page."));
        this.stop();
      };
      worker.postMessage({ task, input, plugins: serverPlugins() });
    });
  }

  /** Ends the thread, which interrupts even a single long run. */
  stop(): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.abandon?.();
    this.worker = this.abandon = null;
  }
}
