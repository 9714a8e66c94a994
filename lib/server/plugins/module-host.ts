import { Worker } from "node:worker_threads";
import { InputError, parseInput } from "@/lib/input-error";
import { newDeclarationSchema } from "@/lib/replication/plugins/declared";
import { pluginFailure, shortened } from "@/lib/replication/plugins/failure";
import type { LoadedPlugin, PluginDeclaration, PluginPose } from "@/lib/replication/plugins/plugin";
import type { InstalledModule } from "./installed";
import type { ModuleAnswer, ModuleQuestion, ModuleThreadData } from "./module-worker";
import { SILENCE, watch } from "./watchdog";

const HEAP_MB = 1024;

type Blame = (what: string, stepsDone: number, detail?: string) => InputError;

/** A thread that starts when first asked, and again after any mishap. It keeps no process alive. */
function moduleThread({ source, path }: Omit<InstalledModule, "declared">) {
  let running: { worker: Worker; progress: Int32Array } | undefined;
  const end = (): void => {
    void running?.worker.terminate();
    running = undefined;
  };
  const start = (): NonNullable<typeof running> => {
    const workerData: ModuleThreadData = { source, path, progress: new Int32Array(new SharedArrayBuffer(4)) };
    const script = new URL("./plugin-worker.js", import.meta.url);
    const worker = new Worker(script, { workerData, resourceLimits: { maxOldGenerationSizeMb: HEAP_MB } });
    // Between runs, a timer of the plug-in's can end it.
    const forget = (): unknown => running?.worker === worker && end();
    worker.on("error", forget).on("exit", forget);
    return { worker, progress: workerData.progress };
  };

  function ask(question: ModuleQuestion, blame: Blame, onShare?: (share: number) => void): Promise<unknown> {
    running ??= start();
    const { worker, progress } = running;
    const done = (): number => Atomics.load(progress, 0);
    Atomics.store(progress, 0, 0);
    return new Promise((resolve, reject) => {
      const settle = (): void => {
        stopWatching();
        worker.off("message", onMessage).off("error", onError).off("exit", onExit).unref();
      };
      const fail = (error: unknown): void => {
        settle();
        end();
        reject(error);
      };
      const onMessage = (answer: ModuleAnswer): void => {
        if ("failure" in answer) fail(new InputError(answer.failure));
        else {
          settle();
          resolve(answer.value);
        }
      };
      const onError = (error: unknown): void => fail(blame("failed", done(), String(error)));
      const onExit = (code: number): void => fail(blame(`exited with code ${code}`, done()));
      const total = question?.steps.length ?? 1;
      const stopWatching = watch({
        done,
        total,
        onShare,
        onSilence: () => fail(blame(SILENCE, done())),
        onUnwanted: fail,
      });
      worker.on("message", onMessage).on("error", onError).on("exit", onExit).postMessage(question);
    });
  }
  return { ask, end };
}

export async function describeModule(module: Omit<InstalledModule, "declared">): Promise<PluginDeclaration> {
  const { ask, end } = moduleThread(module);
  const blame: Blame = (what, _, detail) =>
    new InputError(`${module.path}: it ${what} as it was loaded${detail ? `: ${shortened(detail)}` : ""}`);
  return parseInput(newDeclarationSchema, JSON.parse(String(await ask(null, blame).finally(end))), module.path);
}

export function hostModule(module: InstalledModule): LoadedPlugin {
  const { declared } = module;
  const { ask } = moduleThread(module);
  return {
    declared,
    async play(feed, onShare) {
      const blame: Blame = (what, done, detail) =>
        pluginFailure(declared.kind, what, (feed.steps[done] ?? feed.steps.at(-1))?.time ?? 0, detail);
      return (await ask(feed, blame, onShare)) as PluginPose[];
    },
  };
}
