import { parseInput } from "@/lib/input-error";
import { feedSchema } from "@/lib/replication/plugins/feed";
import { chosenPlugin } from "@/lib/replication/plugins/receiver";
import { parseJsonBody } from "../http/body";
import { hostPlugin } from "../plugins/host";
import type { InstalledPlugin } from "../plugins/installed";
import { type Pace, reportPace } from "./pace";

export async function pluginPoses(request: {
  plugin: InstalledPlugin;
  bytes: Uint8Array;
  pace: Pace;
}): Promise<string> {
  const { plugin, bytes, pace } = request;
  reportPace(pace, 0);
  const feed = parseInput(feedSchema, parseJsonBody(bytes));
  const { settings } = chosenPlugin({ ...feed.settings, kind: plugin.declared.kind }, [plugin]);
  const poses = await hostPlugin(plugin).play({ ...feed, settings }, (share) => reportPace(pace, share));
  return JSON.stringify({ poses });
}
