import { z } from "zod";
import { PROTOCOL_FILE_LIMIT_BYTES } from "@/lib/limits";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { spool, withScratchFile } from "@/lib/server/files/scratch";
import { readChunks } from "@/lib/server/http/body";
import { researcherRoute } from "@/lib/server/http/researcher-route";
import { importProtocol } from "@/lib/server/protocols/import";
import { answerWithProtocol } from "@/lib/server/protocols/in-json";

export const POST = researcherRoute(
  {
    summary: "Import a protocol file, sent as the body",
    access: "researcher",
    query: z.object({ name: z.string().max(300).default("The file").describe("What errors call the file.") }),
    answer: z.object({ protocol: protocolSchema, hash: z.string() }),
  },
  async ({ researcher, request, query, note }) => {
    const { json, hash } = await withScratchFile(async (scratch) =>
      importProtocol(researcher, await spool(readChunks(request, PROTOCOL_FILE_LIMIT_BYTES), scratch), query.name),
    );
    note(query.name);
    return answerWithProtocol({ hash }, json);
  },
);
