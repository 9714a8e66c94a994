import { SERVICE_ROUTES } from "@/lib/api/service";
import { protocolJsonSchema } from "@/lib/design/protocol-file";
import { publicRoute } from "@/lib/server/http/route";

let schema: object | undefined;

export const GET = publicRoute(SERVICE_ROUTES["GET /protocol.schema.json"], () => {
  schema ??= protocolJsonSchema();
  return Response.json(schema);
});
