import { STUDY_ROUTES } from "@/lib/api/studies";
import { PROTOCOL_FILE_LIMIT_BYTES } from "@/lib/limits";
import { spool, withScratchFile } from "@/lib/server/files/scratch";
import { readChunks } from "@/lib/server/http/body";
import { researcherRoute } from "@/lib/server/http/researcher-route";
import { importProtocol } from "@/lib/server/protocols/import";
import { answerWithProtocol } from "@/lib/server/protocols/in-json";

export const POST = researcherRoute(
  STUDY_ROUTES["POST /protocols/import"],
  async ({ researcher, request, query, note }) => {
    const { json, hash } = await withScratchFile(async (scratch) =>
      importProtocol(researcher, await spool(readChunks(request, PROTOCOL_FILE_LIMIT_BYTES), scratch), query.name),
    );
    note(query.name);
    return answerWithProtocol({ hash }, json);
  },
);
