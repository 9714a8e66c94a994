import { z } from "zod";
import { feedSchema } from "@/lib/replication/plugins/feed";
import type { PluginPose, PluginRecord } from "@/lib/replication/plugins/plugin";
import { jsonAnswer, type RouteTable } from "./declaration";

export const PLUGIN_ROUTES = {
  "GET /plugins": {
    summary: "List the plug-ins that the server was started with",
    access: "researcher",
    answer: jsonAnswer<{ plugins: PluginRecord[] }>(),
  },
  "POST /plugins/{kind}/poses": {
    summary: "Have a plug-in draw one run's poses",
    access: "researcher",
    audit: false,
    query: z.object({ hash: z.string().optional().describe("If given, other code is refused.") }),
    body: feedSchema,
    answer: jsonAnswer<{ poses: PluginPose[] }>(),
  },
} satisfies RouteTable;
