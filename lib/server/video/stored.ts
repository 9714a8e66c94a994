import { FRAMES_HEADER, VIDEO_CODECS, type VideoFacts } from "@/lib/clip/video";
import { InputError } from "@/lib/input-error";
import type { VideoFile } from "@/lib/protocol/video-clip";
import type { ProtocolText } from "../compute/protocols";
import { readPieces } from "../files/pieces";
import { streamOf } from "../http/download";
import { notFound } from "../http/errors";
import { database, runtime } from "../runtime";

// A video's facts outlive its entries in the library, as its asset does. Only an asset that has them is shown as a video.

const keyOf = (hash: string): string => `video ${hash}`;

/** For an asset that `prepareVideo` wrote, once it is stored. */
export async function storeVideoFacts(hash: string, facts: VideoFacts): Promise<void> {
  await database().setting.createMany({
    data: { key: keyOf(hash), value: JSON.stringify(facts) },
    skipDuplicates: true,
  });
}

async function readVideoFacts(hashes: readonly string[]): Promise<(hash: string) => VideoFacts | undefined> {
  const rows = await database().setting.findMany({ where: { key: { in: hashes.map(keyOf) } } });
  const facts = new Map(rows.map(({ key, value }): [string, VideoFacts] => [key, JSON.parse(value)]));
  return (hash) => facts.get(keyOf(hash));
}

/** Writes each video's facts into a protocol's JSON. `storedAs` has the hashes that changed when tags were taken off. */
export async function describeVideos(
  text: string,
  hashes: readonly string[],
  storedAs: ReadonlyMap<string, string> = new Map(),
): Promise<{ text: string; hash: string }> {
  const assetOf = (hash: string): string => storedAs.get(hash) ?? hash;
  const factsOf = await readVideoFacts(hashes.map(assetOf));
  const files = new Map<string, VideoFile>();
  for (const hash of hashes) {
    const facts = factsOf(assetOf(hash));
    if (!facts) throw new InputError(`The upload ${hash} is not a video.`);
    files.set(hash, { asset: assetOf(hash), ...facts });
  }
  return runtime().compute("textWithVideoFiles", { text, files }, { lane: "short" });
}

export async function withVideosDescribed(protocol: ProtocolText): Promise<ProtocolText> {
  if (!protocol.videos?.length) return protocol;
  return { ...protocol, text: (await describeVideos(protocol.text, protocol.videos)).text };
}

/** It names neither the file nor its hash. */
export async function videoResponse(hash: string): Promise<Response> {
  const facts = (await readVideoFacts([hash]))(hash);
  if (!facts) throw notFound("video");
  const headers = {
    "content-type": VIDEO_CODECS[facts.codec].mediaType,
    "content-length": String(facts.bytes),
    [FRAMES_HEADER]: String(facts.frames),
  };
  return new Response(streamOf(readPieces(hash, 0, facts.bytes)), { headers });
}
