import { JSON_TYPE } from "@/lib/api/declaration";
import { SERVICE_ROUTES } from "@/lib/api/service";
import { bytesResponse } from "@/lib/server/http/download";
import { openApiJson } from "@/lib/server/http/openapi";
import { publicBase } from "@/lib/server/http/origin";
import { publicRoute } from "@/lib/server/http/route";

export const GET = publicRoute(SERVICE_ROUTES["GET /openapi.json"], async ({ request }) =>
  bytesResponse(await openApiJson(`${publicBase(request.headers)}/api/v1`), JSON_TYPE),
);
