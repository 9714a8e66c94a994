import { isUtf8 } from "node:buffer";
import { protocolFileSchemaFor } from "@/lib/design/protocol-file";
import { withTranslationsInStep } from "@/lib/design/translations";
import { InputError } from "@/lib/input-error";
import { parseJsonFile } from "@/lib/json-file";
import type { Protocol } from "@/lib/protocol/schema";
import { appendExtent, type Extent, type HashedExtent, readExtent } from "../files/scratch";
import { assetsNamedIn, type NamingPart } from "../named-assets";
import { hashOf } from "../protocols/frozen";
import { sha256 } from "../secrets";

export interface ReadProtocol {
  json: Uint8Array;
  hash: string;
  named: Map<string, NamingPart>;
  /** The uploads that the file brings, by hash. */
  brought: Map<string, HashedExtent>;
}

export function readProtocolFile({ bytes, name }: { bytes: Uint8Array; name: string }): {
  protocol: Protocol;
  assets: Map<string, Uint8Array>;
} {
  if (!isUtf8(bytes)) throw new InputError(`${name}: not text in UTF-8. Save it in that encoding.`);
  const file = parseJsonFile(bytes, name, protocolFileSchemaFor);
  const assets = new Map<string, Uint8Array>();
  for (const [hash, text] of Object.entries(file.assets)) {
    const content = Buffer.from(text, "base64");
    if (sha256(content) !== hash) throw new InputError(`${name}: the upload ${hash} is damaged: it has another hash`);
    assets.set(hash, content);
  }
  return { protocol: withTranslationsInStep(file.protocol), assets };
}

/** `content` is a whole scratch file. The uploads that it holds are decoded onto its end. */
export function unpackProtocolFile({ content, name }: { content: Extent; name: string }): ReadProtocol {
  const { protocol, assets } = readProtocolFile({ bytes: readExtent(content), name });
  const brought: ReadProtocol["brought"] = new Map();
  let end = content.length;
  for (const [hash, bytes] of assets) {
    brought.set(hash, { ...appendExtent(content.descriptor, end, bytes), hash });
    end += bytes.length;
  }
  const json = new TextEncoder().encode(JSON.stringify(protocol));
  return { json, hash: hashOf(protocol), named: assetsNamedIn(protocol), brought };
}
