import { giveUpRun, newPace } from "../compute/pace";
import { conflict, notFound } from "../http/errors";
import { runtime } from "../runtime";

interface PlayRequest {
  kind: string;
  /** Of the code that the caller expects. */
  hash?: string;
  /** A feed's JSON. */
  bytes: Uint8Array;
  owner: string;
  signal: AbortSignal;
}

/** Runs a plug-in for a simulation that is going on elsewhere, and gives the JSON of its poses. */
export async function playPlugin({ kind, hash, bytes, owner, signal }: PlayRequest): Promise<string> {
  const plugin = runtime().plugins.find(({ declared }) => declared.kind === kind);
  if (!plugin) throw notFound("plug-in");
  if (hash !== undefined && hash !== plugin.declared.hash)
    throw conflict("plugin-changed", `The plug-in "${kind}" has changed since this page was loaded. Reload it.`);
  const pace = newPace();
  const giveUp = (): void => giveUpRun(pace);
  signal.addEventListener("abort", giveUp);
  try {
    return await runtime().compute("pluginPoses", { plugin, bytes, pace }, { lane: "plugin", owner });
  } finally {
    signal.removeEventListener("abort", giveUp);
    signal.throwIfAborted();
  }
}
