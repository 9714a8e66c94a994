import { writeSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { parentPort, workerData } from "node:worker_threads";
import { isInputError } from "@/lib/input-error";
import { shortened } from "@/lib/replication/plugins/failure";
import type { Feed, Plugin, PluginPose } from "@/lib/replication/plugins/plugin";
import { checkIsPlugin, stepperOf } from "@/lib/replication/plugins/stepper";

// The thread in which a plug-in's module runs, so that its endless loop or its exit ends nothing else.

export interface ModuleThreadData {
  source: string;
  path: string;
  /** Holds the number of steps done. */
  progress: Int32Array;
}

/** Null asks for the JSON of the declaration, which is not yet checked. */
export type ModuleQuestion = Feed | null;
export type ModuleAnswer = { value: string | PluginPose[] } | { failure: string };

const { source, path, progress }: ModuleThreadData = workerData;
const url = pathToFileURL(path).href;

// Standard output belongs to the command's JSON. Written at once, what a plug-in logs is seen even if it then hangs.
process.stdout.write = process.stderr.write = (chunk: string | Uint8Array): boolean => {
  try {
    writeSync(2, Buffer.from(chunk));
  } catch {
    // A full pipe is no fault of the plug-in's.
  }
  return true;
};

let loading: Promise<{ default: Plugin }> | undefined;

async function answer(feed: ModuleQuestion): Promise<string | PluginPose[]> {
  loading ??= import(
    `data:text/javascript;base64,${Buffer.from(`${source}\n//# sourceURL=${url}`).toString("base64")}`
  );
  const plugin = (await loading).default;
  checkIsPlugin(plugin, path);
  const { kind, description, parameters, reads, memoryless } = plugin;
  if (!feed) return JSON.stringify({ kind, description, parameters, reads, memoryless });
  const step = stepperOf(plugin, feed);
  return feed.steps.map((each) => {
    const pose = step(each);
    Atomics.add(progress, 0, 1);
    return pose;
  });
}

/** Where in the plug-in's own file an error was thrown. */
function lineOf(error: unknown): string {
  const line = error instanceof Error && /^:(\d+)/.exec(error.stack?.split(url)[1] ?? "")?.[1];
  return line ? ` (line ${line})` : "";
}

function describe(error: unknown): string {
  if (isInputError(error)) return error.message + lineOf(error.cause);
  if (/^ERR_(UNSUPPORTED_RESOLVE_REQUEST|INVALID_URL|MODULE_NOT_FOUND)$/.test(Object(error).code))
    return `${path}: a plug-in is one file, and can import only "node:" modules. Bundle what it needs into it.`;
  // Node gives a module's syntax error no place, except when it runs the file itself.
  const advice = error instanceof SyntaxError && !lineOf(error) ? ". Run the file with node to see the line" : "";
  return `${path}: it cannot be loaded: ${shortened(String(error))}${lineOf(error)}${advice}`;
}

parentPort?.on("message", async (feed: ModuleQuestion) => {
  const reply: ModuleAnswer = await answer(feed).then(
    (value) => ({ value }),
    (error) => ({ failure: describe(error) }),
  );
  parentPort?.postMessage(reply);
});
