import { LIBRARY_ROUTES } from "@/lib/api/library";
import { itemAt } from "@/lib/arrays";
import { UPLOAD_LIMIT_BYTES, VIDEO_LIMIT_BYTES } from "@/lib/limits";
import { spool, withScratchFile } from "@/lib/server/files/scratch";
import { parseJson, readChunks } from "@/lib/server/http/body";
import { researcherRoute } from "@/lib/server/http/researcher-route";
import { addUploads, listUploads } from "@/lib/server/uploads";

export const GET = researcherRoute(LIBRARY_ROUTES["GET /uploads"], ({ researcher, query }) =>
  listUploads(researcher, query),
);

export const POST = researcherRoute(
  LIBRARY_ROUTES["POST /uploads"],
  async ({ researcher, query: { kind, name, settings }, request, note }) => {
    note(name);
    return withScratchFile(async (scratch) => {
      const limit = kind === "video" ? VIDEO_LIMIT_BYTES : UPLOAD_LIMIT_BYTES;
      const content = await spool(readChunks(request, limit), scratch);
      const file = { kind, name, content, settings: parseJson(settings, "settings") };
      return itemAt(await addUploads(researcher, [file], request.signal), 0);
    });
  },
);
