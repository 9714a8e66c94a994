import { isUtf8 } from "node:buffer";
import { type ProtocolFile, protocolFileSchemaFor } from "@/lib/design/protocol-file";
import { withTranslationsInStep } from "@/lib/design/translations";
import { InputError } from "@/lib/input-error";
import { parseJsonFile } from "@/lib/json-file";
import { videoAssetsIn } from "@/lib/protocol/videos";
import { type Extent, type HashedExtent, readExtent } from "../files/scratch";
import { assetsNamedIn, type NamingPart } from "../named-assets";
import { hashOf } from "../protocols/frozen";

export interface ReadProtocol {
  json: Uint8Array;
  hash: string;
  named: Map<string, NamingPart>;
  /** Those of the named uploads that it shows as video. */
  videos: string[];
  /** The uploads that the file brings, by hash. */
  brought: Map<string, HashedExtent>;
}

export function readProtocolFile({ bytes, name }: { bytes: Uint8Array; name: string }): ProtocolFile {
  if (!isUtf8(bytes)) throw new InputError(`${name}: not text in UTF-8. Save it in that encoding.`);
  const { protocol, assets } = parseJsonFile(bytes, name, protocolFileSchemaFor);
  return { protocol: withTranslationsInStep(protocol), assets };
}

/** `content` and `lifted` are what `liftUploads` made of the file. */
export function unpackProtocolFile(file: { content: Extent; lifted: HashedExtent[]; name: string }): ReadProtocol {
  const { content, lifted, name } = file;
  const { protocol, assets } = readProtocolFile({ bytes: readExtent(content), name });
  const brought: ReadProtocol["brought"] = new Map();
  for (const [hash, place] of Object.entries(assets)) {
    const upload = lifted[Number(place.slice(1))];
    if (upload?.hash !== hash) throw new InputError(`${name}: the upload ${hash} is damaged: it has another hash`);
    brought.set(hash, upload);
  }
  const json = new TextEncoder().encode(JSON.stringify(protocol));
  return { json, hash: hashOf(protocol), named: assetsNamedIn(protocol), videos: videoAssetsIn(protocol), brought };
}
