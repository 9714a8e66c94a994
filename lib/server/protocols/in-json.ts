import { z } from "zod";
import type { RouteSpec } from "@/lib/api/declaration";
import { JSON_TYPE } from "@/lib/api/declaration";
import type { Protocol } from "@/lib/protocol/schema";
import type { ProtocolRules, ProtocolText } from "../compute/protocols";
import { readBodyWithProtocol } from "../compute/protocols";
import { bytesResponse } from "../http/download";
import type { JsonResponse } from "../http/json-response";
import { holding } from "../http/json-response";
import { loadedRecords } from "../plugins/loaded";
import { runtime } from "../runtime";
import { SMALL_PROTOCOL_BYTES } from "./stored";

// Bodies and answers that hold a protocol, which the requests' thread passes on without parsing or writing it.

export type WithProtocolText<Body> = Omit<Body, "protocol"> & { protocol?: ProtocolText };

/** For a route whose body has an optional `protocol`, which its handler then gets as checked text. */
export function withProtocolText<Spec extends RouteSpec & { body: z.ZodObject }>(
  { body, ...spec }: Spec,
  rules: ProtocolRules,
) {
  const checkedAlready: z.ZodType = body.safeExtend({ protocol: z.unknown().optional() });
  return {
    ...spec,
    body: checkedAlready as z.ZodType<WithProtocolText<z.output<Spec["body"]>>>,
    parseBody: async (bytes: Uint8Array): Promise<unknown> =>
      bytes.length <= SMALL_PROTOCOL_BYTES
        ? readBodyWithProtocol({ bytes, rules, plugins: loadedRecords() })
        : runtime().compute("readBodyWithProtocol", { bytes, rules, plugins: loadedRecords() }, { lane: "short" }),
  };
}

/** The JSON of `{ ...fields, protocol }`. There must be at least one field. */
export function answerWithProtocol<Fields extends object>(
  fields: Fields,
  json: Uint8Array,
): JsonResponse<Fields & { protocol: Protocol }> {
  const before = Buffer.from(`${JSON.stringify(fields).slice(0, -1)},"protocol":`);
  return holding<Fields & { protocol: Protocol }>(
    bytesResponse(Buffer.concat([before, json, Buffer.from("}")]), JSON_TYPE),
  );
}
