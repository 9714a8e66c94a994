import { z } from "zod";
import { studyRoute } from "@/lib/server/http/researcher-route";
import { exportProtocol } from "@/lib/server/protocols/export";
import { protocolOfVersion } from "@/lib/server/protocols/version";
import { runnableDraftOf } from "@/lib/server/studies/study";

const query = z.object({
  version: z.coerce.number().pipe(z.int32()).optional().describe("Left out, the draft."),
});

export const GET = studyRoute(
  { summary: "Export a protocol with its uploads", access: "viewer", query, answer: "application/json", audit: true },
  async ({ study, query: { version } }) =>
    version === undefined
      ? exportProtocol(await runnableDraftOf(study), `${study.slug}-protocol.json`)
      : exportProtocol(await protocolOfVersion(study, version), `${study.slug}-protocol-v${version}.json`),
);
