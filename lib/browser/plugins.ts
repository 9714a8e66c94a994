import type { LoadedPlugin, PluginRecord } from "@/lib/replication/plugins/plugin";
import { api } from "./api";

// Every form, label and simulation on a researcher's pages asks for these, and they are fixed when the server starts.
let records: readonly PluginRecord[] = [];

/** The same list is given until its content changes. */
export function serverPlugins(): readonly PluginRecord[] {
  return records;
}

export function setServerPlugins(given: readonly PluginRecord[]): void {
  if (JSON.stringify(given) !== JSON.stringify(records)) records = given;
}

/** The browser simulates all else, and the server runs the plug-in. So a program works too, and no code is sent. */
export function runOnServer(declared: PluginRecord): LoadedPlugin {
  const address = { params: { kind: declared.kind }, query: { hash: declared.hash } };
  return { declared, play: async (body) => (await api("POST /plugins/{kind}/poses", { ...address, body })).poses };
}
