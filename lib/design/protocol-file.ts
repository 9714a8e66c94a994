import { z } from "zod";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import type { Protocol } from "@/lib/protocol/schema";
import { isHolder } from "@/lib/setting-paths";

const schemaLink = z.string().optional().describe("For editors that check JSON. It is ignored.");

const withDrivesSchema = z.strictObject({
  $schema: schemaLink,
  protocol: protocolSchema,
  assets: z
    .record(z.string().regex(/^[0-9a-f]{64}$/), z.string().meta({ contentEncoding: "base64" }))
    .default({})
    .describe("The uploads that the protocol names, in base64, each under its SHA-256."),
});

const bareSchema = protocolSchema.safeExtend({ $schema: schemaLink });

export interface ProtocolFile {
  protocol: Protocol;
  assets: Record<string, string>;
}

/** Chosen by shape, since a union's error would not name the faulty field. */
export function protocolFileSchemaFor(value: unknown): z.ZodType<ProtocolFile> {
  if (isHolder(value) && "protocol" in value) return withDrivesSchema;
  return bareSchema.transform(({ $schema, ...protocol }) => ({ protocol, assets: {} }));
}

export function protocolJsonSchema(): object {
  const either = z.union([bareSchema, withDrivesSchema]).meta({
    title: "Ghostlap protocol",
    description: "A protocol, alone or with its uploads. Rules that span several fields are checked on import.",
  });
  return z.toJSONSchema(either, { io: "input", reused: "ref" });
}
