import type { LoadedPlugin } from "@/lib/replication/plugins/plugin";
import type { InstalledPlugin } from "./installed";
import { hostModule } from "./module-host";
import { hostProgram, type OnProcess } from "./program-host";

// A module's thread is kept from one task to the next, with all that it has compiled.
const modules = new Map<string, LoadedPlugin>();

/** Runs a plug-in outside this thread. Wait for one run before beginning the next. */
export function hostPlugin(installed: InstalledPlugin, onProcess?: OnProcess): LoadedPlugin {
  if ("command" in installed) return hostProgram(installed, onProcess);
  const host = modules.get(installed.declared.hash) ?? hostModule(installed);
  modules.set(installed.declared.hash, host);
  return host;
}
