import { StringDecoder } from "node:string_decoder";
import type { ProtocolFile } from "@/lib/design/protocol-file";
import { InputError } from "@/lib/input-error";
import { megabytes, PROTOCOL_WITH_UPLOADS_LIMIT_BYTES } from "@/lib/limits";
import type { Protocol } from "@/lib/protocol/schema";
import { assetSizes, readPieces } from "../files/pieces";
import { download } from "../http/download";
import { holding, type JsonResponse } from "../http/json-response";
import { runtime } from "../runtime";
import { factsOf } from "./stored";

/** Text, or an asset to be written in base64. */
type Part = Uint8Array | { hash: string; size: number };

function lengthOf(part: Part): number {
  return part instanceof Uint8Array ? part.length : 4 * Math.ceil(part.size / 3);
}

async function* written(parts: readonly Part[]): AsyncGenerator<string | Uint8Array> {
  for (const part of parts) {
    if (part instanceof Uint8Array) {
      yield part;
      continue;
    }
    const base64 = new StringDecoder("base64");
    for await (const piece of readPieces(part.hash, 0, part.size)) yield base64.write(piece);
    yield base64.end();
  }
}

/** Refuses a file that no installation would import. */
export async function exportProtocol(protocol: Protocol, fileName: string): Promise<JsonResponse<ProtocolFile>> {
  const stored = [...(await assetSizes(factsOf(protocol).assets))].sort(([a], [b]) => a.localeCompare(b));
  const parts: Part[] = [
    await runtime().compute("protocolFileHead", protocol, { lane: "short" }),
    ...stored.flatMap(([hash, size], index) => [
      Buffer.from(`${index > 0 ? "," : ""}\n    "${hash}": "`),
      { hash, size },
      Buffer.from('"'),
    ]),
    Buffer.from(`${stored.length > 0 ? "\n  " : ""}}\n}\n`),
  ];
  if (parts.reduce((sum, part) => sum + lengthOf(part), 0) > PROTOCOL_WITH_UPLOADS_LIMIT_BYTES) {
    throw new InputError(
      `With its uploads, this protocol is over the limit of ${megabytes(PROTOCOL_WITH_UPLOADS_LIMIT_BYTES)} for one file.`,
    );
  }
  return holding<ProtocolFile>(download(fileName, "application/json", written(parts)));
}
