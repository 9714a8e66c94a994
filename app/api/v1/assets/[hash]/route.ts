import { z } from "zod";
import { assetSize, readPieces } from "@/lib/server/files/pieces";
import { BYTES_TYPE, download } from "@/lib/server/http/download";
import { researcherRoute } from "@/lib/server/http/researcher-route";

const query = z.object({ name: z.string().max(255).optional().describe("What the browser saves it as.") });

// Any researcher who knows a hash may read its file, so that a shared recipe works for a colleague.
export const GET = researcherRoute(
  { summary: "Download an uploaded file", access: "researcher", query, answer: BYTES_TYPE },
  async ({ param, query }) => {
    const hash = param("hash");
    const size = await assetSize(hash);
    const response = download(query.name ?? hash, BYTES_TYPE, readPieces(hash, 0, size));
    response.headers.set("content-length", String(size));
    return response;
  },
);
