import { InputError } from "@/lib/input-error";
import type { Researcher } from "../accounts/researcher";
import { firstNotStored } from "../assets";
import type { UploadedFile } from "../compute/check-upload";
import type { ReadProtocol } from "../compute/read-protocol-file";
import type { Extent } from "../files/scratch";
import type { NamingPart } from "../named-assets";
import { runtime } from "../runtime";
import { addUploads, isInLibrary, readingOf } from "../uploads";

/** A drive's entry is of the whole file, read as the recipe reads it. */
function entryFor({ kind, asset, fromSeconds, toSeconds, ...settings }: NamingPart, fileName: string) {
  const name = `Upload ${asset.slice(0, 8)} from ${fileName}`;
  if (kind === "trace" || kind === "log") return { kind, name, settings: { corrections: false, ...settings } } as const;
  if (kind === "recording") return { kind, name, settings } as const;
  // A model belongs to a predictor or a blender, and a recorded network to no kind of part.
  return { kind: kind === undefined ? "network" : "model", name } as const;
}

/** Checks the whole file, then adds the uploads that it brings to the researcher's library. */
export async function importProtocol(
  researcher: Researcher,
  file: Extent,
  name: string,
): Promise<Pick<ReadProtocol, "json" | "hash">> {
  // It is given no signal: the thread writes to the scratch file, which must not be closed under it.
  const { named, brought, ...protocol } = await runtime().compute(
    "unpackProtocolFile",
    { content: file, name },
    readingOf(file, researcher),
  );
  const missing = await firstNotStored([...named.keys()].filter((hash) => !brought.has(hash)));
  if (missing) {
    throw new InputError(
      `${name}: the protocol needs the upload ${missing}, which is neither in the file nor stored here. Export it again from where it was made.`,
    );
  }
  const files: UploadedFile[] = [];
  for (const [hash, part] of named) {
    const content = brought.get(hash);
    if (content && !(await isInLibrary(researcher, hash))) files.push({ ...entryFor(part, name), content });
  }
  await addUploads(researcher, files);
  return protocol;
}
