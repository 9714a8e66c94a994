import { z } from "zod";
import { JSON_TYPE } from "@/lib/api/declaration";
import { PLUGIN_ROUTES } from "@/lib/api/plugins";
import type { PluginPose } from "@/lib/replication/plugins/plugin";
import { bytesResponse } from "@/lib/server/http/download";
import { holding } from "@/lib/server/http/json-response";
import { researcherRoute } from "@/lib/server/http/researcher-route";
import { playPlugin } from "@/lib/server/plugins/play";

// A feed can be megabytes, so a compute thread reads it.
const unread = { parseBody: async (bytes: Uint8Array) => bytes, body: z.custom<Uint8Array>() };

export const POST = researcherRoute(
  { ...PLUGIN_ROUTES["POST /plugins/{kind}/poses"], ...unread },
  async ({ param, query: { hash }, body: bytes, researcher, request: { signal } }) => {
    const json = await playPlugin({ kind: param("kind"), hash, bytes, owner: researcher.label, signal });
    return holding<{ poses: PluginPose[] }>(bytesResponse(Buffer.from(json), JSON_TYPE));
  },
);
