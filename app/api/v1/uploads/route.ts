import { z } from "zod";
import { itemAt } from "@/lib/arrays";
import { UPLOAD_LIMIT_BYTES } from "@/lib/limits";
import { line } from "@/lib/protocol/fields";
import { uploadKindSchema, uploadPageSchema, uploadSchema } from "@/lib/replication/traces/library/uploads";
import { spool, withScratchFile } from "@/lib/server/files/scratch";
import { parseJson, readChunks } from "@/lib/server/http/body";
import { pageSchema } from "@/lib/server/http/paging";
import { researcherRoute } from "@/lib/server/http/researcher-route";
import { addUploads, listUploads } from "@/lib/server/uploads";

export const GET = researcherRoute(
  {
    summary: "List the library",
    access: "researcher",
    query: z.object({ kind: uploadKindSchema.optional(), page: pageSchema }),
    answer: uploadPageSchema,
  },
  ({ researcher, query }) => listUploads(researcher, query),
);

const query = z.object({
  kind: uploadKindSchema,
  name: line(200),
  settings: z.string().default("{}").describe("As JSON, how to read the file, which is the request's body."),
});

export const POST = researcherRoute(
  { summary: "Add a file to the library", access: "researcher", query, answer: uploadSchema, status: 201 },
  async ({ researcher, query: { kind, name, settings }, request, note }) => {
    note(name);
    return withScratchFile(async (scratch) => {
      const content = await spool(readChunks(request, UPLOAD_LIMIT_BYTES), scratch);
      const file = { kind, name, content, settings: parseJson(settings, "settings") };
      return itemAt(await addUploads(researcher, [file], request.signal), 0);
    });
  },
);
