import { itemAt } from "@/lib/arrays";
import { InputError } from "@/lib/input-error";
import type { Researcher } from "../accounts/researcher";
import { firstNotStored } from "../assets";
import type { UploadedFile } from "../compute/check-upload";
import type { ReadProtocol } from "../compute/read-protocol-file";
import { type Extent, type HashedExtent, spool, withScratchFile } from "../files/scratch";
import type { NamingPart } from "../named-assets";
import { runtime } from "../runtime";
import { addUploads, isInLibrary, readingOf } from "../uploads";
import { describeVideos } from "../video/stored";
import { liftUploads } from "./lift-uploads";

/** A drive's entry is of the whole file, read as the recipe reads it. */
function entryFor(
  { kind, asset, fromSeconds, toSeconds, ...settings }: NamingPart,
  fileName: string,
  isVideo: boolean,
) {
  const name = `Upload ${asset.slice(0, 8)} from ${fileName}`;
  if (isVideo) return { kind: "video", name } as const;
  if (kind === "trace" || kind === "log") return { kind, name, settings: { corrections: false, ...settings } } as const;
  if (kind === "recording") return { kind, name, settings } as const;
  // A model belongs to a predictor or a blender, and a recorded network to no kind of part.
  return { kind: kind === undefined ? "network" : "model", name } as const;
}

type Imported = Pick<ReadProtocol, "json" | "hash">;

async function importLifted(
  researcher: Researcher,
  content: Extent,
  lifted: HashedExtent[],
  name: string,
): Promise<Imported> {
  const { named, brought, videos, ...protocol } = await runtime().compute(
    "unpackProtocolFile",
    { content, lifted, name },
    readingOf(content, researcher),
  );
  const missing = await firstNotStored([...named.keys()].filter((hash) => !brought.has(hash)));
  if (missing) {
    throw new InputError(
      `${name}: the protocol needs the upload ${missing}, which is neither in the file nor stored here. Export it again from where it was made.`,
    );
  }
  const files: UploadedFile[] = [];
  for (const [hash, part] of named) {
    const own = brought.get(hash);
    if (own && !(await isInLibrary(researcher, hash)))
      files.push({ ...entryFor(part, name, videos.includes(hash)), content: own });
  }
  const uploads = await addUploads(researcher, files);
  if (videos.length === 0) return protocol;
  const storedAs = new Map(files.map((file, at) => [file.content.hash, itemAt(uploads, at).asset]));
  const { text, hash } = await describeVideos(new TextDecoder().decode(protocol.json), videos, storedAs);
  return { json: Buffer.from(text), hash };
}

/** Checks the whole file, then adds the uploads that it brings to the researcher's library. */
export function importProtocol(
  researcher: Researcher,
  chunks: AsyncIterable<Uint8Array>,
  name: string,
): Promise<Imported> {
  return withScratchFile((uploads) =>
    withScratchFile(async (rest) => {
      const lifted: HashedExtent[] = [];
      return importLifted(researcher, await spool(liftUploads(chunks, uploads, lifted), rest), lifted, name);
    }),
  );
}
