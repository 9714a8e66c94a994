import { readExtent, withScratchFile } from "@/lib/server/files/scratch";
import { prepareVideo } from "@/lib/server/video/prepare";

/** What the server would store of an uploaded video. */
export const prepareBytes = (bytes: Uint8Array, name = "my lap.mp4") =>
  withScratchFile(async (file) => {
    await file.writeFile(bytes);
    const given = { descriptor: file.fd, start: 0, length: bytes.length };
    const prepared = await prepareVideo(given, name, { descriptor: file.fd, start: bytes.length });
    return { ...prepared, bytes: Buffer.from(readExtent(prepared.content)) };
  });
