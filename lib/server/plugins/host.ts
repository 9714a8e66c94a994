import type { Feed, LoadedPlugin } from "@/lib/replication/plugins/plugin";
import type { InstalledPlugin } from "./installed";
import { hostModule } from "./module-host";
import { hostProgram, type OnProcess } from "./program-host";

// A module's thread is kept from one task to the next, with all that it has compiled.
const modules = new Map<string, LoadedPlugin>();

function hostOf(installed: InstalledPlugin, onProcess?: OnProcess): LoadedPlugin {
  if ("command" in installed) return hostProgram(installed, onProcess);
  const host = modules.get(installed.declared.hash) ?? hostModule(installed);
  modules.set(installed.declared.hash, host);
  return host;
}

/** Runs a plug-in outside this thread, for one run at a time. */
export function hostPlugin(installed: InstalledPlugin, onProcess?: OnProcess): LoadedPlugin {
  const { declared, play } = hostOf(installed, onProcess);
  let queue: Promise<unknown> = Promise.resolve();
  const inTurn = (feed: Feed, onShare?: (share: number) => void) => {
    const playing = queue.then(() => play(feed, onShare));
    queue = playing.catch(() => {});
    return playing;
  };
  return { declared, play: inTurn };
}
