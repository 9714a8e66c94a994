import { InputError } from "@/lib/input-error";
import { startWorkers } from "@/lib/server/jobs/workers";
import { launch } from "@/lib/server/launch";
import { readSettings } from "@/lib/server/settings";
import { describePlugins, installPlugins, type PluginFlags } from "./plugins";
import { stopOnSignal } from "./signals";

export async function workerCommand(flags: PluginFlags): Promise<void> {
  const settings = readSettings(process.env);
  if (!settings.DATABASE_URL)
    throw new InputError("a worker needs DATABASE_URL: the embedded database has one process.");
  const plugins = await installPlugins(flags);
  const { stop } = await launch(settings, "", plugins);
  stopOnSignal(stop);
  await startWorkers();
  console.log(["Ghostlap's worker is waiting for jobs.", ...describePlugins(plugins)].join("\n"));
}
