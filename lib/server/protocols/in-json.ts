import { z } from "zod";
import { type ProtocolRules, type ProtocolText, readBodyWithProtocol } from "../compute/protocols";
import { runtime } from "../runtime";
import { SMALL_PROTOCOL_BYTES } from "./stored";

// Bodies and answers that hold a protocol, which the requests' thread passes on without parsing or writing it.

export type WithProtocolText<Body> = Omit<Body, "protocol"> & { protocol?: ProtocolText };

/** Spread it into the declaration of a route whose body has an optional `protocol`. */
export function bodyWithProtocol<Body extends z.ZodObject>(schema: Body, rules: ProtocolRules) {
  const checkedAlready = (schema as z.ZodObject).safeExtend({ protocol: z.unknown().optional() });
  return {
    body: checkedAlready as z.ZodType as z.ZodType<WithProtocolText<z.output<Body>>>,
    documentedBody: schema,
    parseBody: async (bytes: Uint8Array): Promise<unknown> =>
      bytes.length <= SMALL_PROTOCOL_BYTES
        ? readBodyWithProtocol({ bytes, rules })
        : runtime().compute("readBodyWithProtocol", { bytes, rules }, { lane: "short" }),
  };
}

/** The JSON of `{ ...fields, protocol }`. There must be at least one field. */
export function answerWithProtocol(fields: object, json: Uint8Array): Response {
  const before = Buffer.from(`${JSON.stringify(fields).slice(0, -1)},"protocol":`);
  return new Response(Buffer.concat([before, json, Buffer.from("}")]), {
    headers: { "content-type": "application/json" },
  });
}
