import { protocolJsonSchema } from "@/lib/design/protocol-file";
import { publicRoute } from "@/lib/server/http/route";

let schema: object | undefined;

export const GET = publicRoute({ summary: "Read the JSON Schema of a protocol file" }, () => {
  schema ??= protocolJsonSchema();
  return schema;
});
