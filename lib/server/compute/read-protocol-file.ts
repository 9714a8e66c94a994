import { isUtf8 } from "node:buffer";
import { InputError } from "@/lib/input-error";
import { parseJsonFile } from "@/lib/json-file";
import { protocolFileSchemaFor } from "@/lib/protocol/protocol-file";
import { assetsNamedIn, type NamingPart } from "../assets";
import { appendExtent, type Extent, type HashedExtent, readExtent } from "../files/scratch";
import { hashOf } from "../protocols/frozen";
import { sha256 } from "../secrets";

export interface ReadProtocol {
  json: Uint8Array;
  hash: string;
  named: Map<string, NamingPart>;
  /** The uploads that the file brings, by hash. */
  brought: Map<string, HashedExtent>;
}

function parse(content: Extent, name: string) {
  const bytes = readExtent(content);
  if (!isUtf8(bytes)) throw new InputError(`${name}: not text in UTF-8. Save it in that encoding.`);
  return parseJsonFile(bytes, name, protocolFileSchemaFor);
}

/** `content` is a whole scratch file. The uploads that it holds are decoded onto its end. */
export function readProtocolFile({ content, name }: { content: Extent; name: string }): ReadProtocol {
  const { protocol, assets } = parse(content, name);
  const brought: ReadProtocol["brought"] = new Map();
  let end = content.length;
  for (const [hash, text] of Object.entries(assets)) {
    const bytes = Buffer.from(text, "base64");
    if (sha256(bytes) !== hash) throw new InputError(`${name}: the upload ${hash} is damaged: it has another hash`);
    brought.set(hash, { ...appendExtent(content.descriptor, end, bytes), hash });
    end += bytes.length;
  }
  const json = new TextEncoder().encode(JSON.stringify(protocol));
  return { json, hash: hashOf(protocol), named: assetsNamedIn(protocol), brought };
}
