import { BYTES_TYPE } from "@/lib/api/declaration";
import { LIBRARY_ROUTES } from "@/lib/api/library";
import { assetSize, readPieces } from "@/lib/server/files/pieces";
import { download } from "@/lib/server/http/download";
import { researcherRoute } from "@/lib/server/http/researcher-route";

// Any researcher who knows a hash may read its file, so that a shared recipe works for a colleague.
export const GET = researcherRoute(LIBRARY_ROUTES["GET /assets/{hash}"], async ({ param, query }) => {
  const hash = param("hash");
  const size = await assetSize(hash);
  const response = download(query.name ?? hash, BYTES_TYPE, readPieces(hash, 0, size));
  response.headers.set("content-length", String(size));
  return response;
});
