import { STUDY_ROUTES } from "@/lib/api/studies";
import { PROTOCOL_WITH_UPLOADS_LIMIT_BYTES } from "@/lib/limits";
import { readChunks } from "@/lib/server/http/body";
import { researcherRoute } from "@/lib/server/http/researcher-route";
import { importProtocol } from "@/lib/server/protocols/import";
import { answerWithProtocol } from "@/lib/server/protocols/in-json";

export const POST = researcherRoute(
  STUDY_ROUTES["POST /protocols/import"],
  async ({ researcher, request, query, note }) => {
    const chunks = readChunks(request, PROTOCOL_WITH_UPLOADS_LIMIT_BYTES);
    const { json, hash } = await importProtocol(researcher, chunks, query.name);
    note(query.name);
    return answerWithProtocol({ hash }, json);
  },
);
