import type { PluginRecord } from "@/lib/replication/plugins/plugin";
import { runtime } from "../runtime";

/** What this process's plug-ins say of themselves. Their code never leaves it. */
export function loadedRecords(): PluginRecord[] {
  return runtime().plugins.map(({ declared }) => declared);
}
