import { counted } from "@/lib/analysis/wording";
import { apiBlob } from "@/lib/browser/api";
import { untilAnswered } from "@/lib/browser/retry";
import { decodeClip } from "@/lib/clip/decode";
import type { ClipListing } from "@/lib/results/clip-listing";
import { chooseFormat, type VideoFormat } from "./encode";
import type { Export, SavedFile } from "./export-form";
import { layOut } from "./frames";
import { record } from "./record";
import { planFiles, type StimulusFile, stimuliCsv } from "./stimuli-table";
import { createZipWriter } from "./zip-writer";

/** It outlasts a restart of the server, which would otherwise cost all that has been drawn. */
async function fetchClip(id: string, hash: string, signal: AbortSignal, onDelay: () => void): Promise<Blob> {
  const attempt = async (): Promise<Blob | null> =>
    signal.aborted ? null : apiBlob("GET /studies/{id}/clips/{hash}", { params: { id, hash }, signal });
  const clip = await untilAnswered(attempt, onDelay);
  if (!clip) throw signal.reason;
  return clip;
}

export async function stimuliZip(
  { studyId, slug, listing }: { studyId: string; slug: string; listing: ClipListing },
  { settings, signal, report }: Export,
): Promise<SavedFile> {
  const planned = planFiles(listing.clips);
  const { width, height } = layOut(1, settings.width);
  const zip = createZipWriter();
  const files = new Map<string, StimulusFile>();
  const add = (hash: string, file: StimulusFile, video: Blob): Promise<void> => {
    files.set(hash, file);
    return zip.add(file.path, video);
  };
  let format: VideoFormat | undefined;
  for (const [index, { hash, stem }] of planned.entries()) {
    const tell = (share: number, doing: string): void =>
      report({ done: index + share, total: planned.length, text: `Video ${index + 1} of ${planned.length}, ${doing}` });
    tell(0, "fetching its clip");
    const stored = await fetchClip(studyId, hash, signal, () => tell(0, "waiting for the server to answer"));
    const uploadedAs = /^video\/(\w+)/.exec(stored.type)?.[1];
    if (uploadedAs) {
      await add(hash, { path: `${stem}.${uploadedAs}` }, stored);
      continue;
    }
    format ??= await chooseFormat(1, settings);
    const clip = decodeClip(new Uint8Array(await stored.arrayBuffer()));
    const onFrame = (frame: number, count: number): void => tell(frame / count, `frame ${frame + 1} of ${count}`);
    const { video, frames } = await record([{ clip }], { settings, format, signal, onFrame });
    const drawn = { width, height, frameRate: settings.frameRate, frames };
    await add(hash, { path: `${stem}.${format.extension}`, drawn }, video);
  }
  await zip.add("stimuli.csv", new Blob([stimuliCsv(listing, files)]));
  return {
    name: `${slug}-stimuli-v${listing.version}.zip`,
    content: zip.finish(),
    holds: counted(planned.length, "video"),
  };
}
