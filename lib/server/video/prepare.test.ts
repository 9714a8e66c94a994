import { ALL_FORMATS, BufferSource, EncodedPacketSink, Input } from "mediabunny";
import { describe, expect, test } from "vitest";
import { prepareBytes } from "@/tests/support/prepare-video";
import { videoFile } from "@/tests/support/videos";

async function framesOf(bytes: Uint8Array) {
  const track = await new Input({ formats: ALL_FORMATS, source: new BufferSource(bytes) }).getPrimaryVideoTrack();
  const frames = [];
  for await (const { data, type } of new EncodedPacketSink(track).packets())
    frames.push(`${type} ${Buffer.from(data).toString("base64")}`);
  return frames;
}

describe.each([
  ["h264.mp4", { codec: "H.264", frames: 60, seconds: 2 }, ["Its sound is left out."]],
  ["trimmed.mp4", { codec: "H.264", frames: 30, seconds: 1 }, []],
  ["vp9.webm", { codec: "VP9", frames: 30, seconds: 1 }, []],
  ["live-vp8.webm", { codec: "VP8", frames: 15, seconds: 0.5 }, []],
])("%s", (name, facts, notes) => {
  const original = videoFile(name);

  test("keeps its frames and loses its tags, and preparing it again changes nothing", async () => {
    const prepared = await prepareBytes(original);
    expect(prepared).toMatchObject({ video: { ...facts, width: 160, height: 90, frameRate: 30 }, notes });
    expect(String(original)).toContain("Secret");
    expect(String(prepared.bytes)).not.toMatch(/Secret|Lavf/);
    expect(await framesOf(prepared.bytes)).toEqual(await framesOf(original));
    expect((await prepareBytes(prepared.bytes)).content.hash).toBe(prepared.content.hash);
  });

  test("is refused if it is cut short, or ends in zeros", async () => {
    for (const share of [0.01, 0.3, 0.6, 0.9, 0.9999]) {
      const cut = original.subarray(0, Math.floor(share * original.length));
      await expect(prepareBytes(cut)).rejects.toThrow(/^my lap.mp4 is cut short.*ffmpeg -i "my lap.mp4"/);
    }
    const unfinished = Buffer.from(original).fill(0, original.length >> 1);
    await expect(prepareBytes(unfinished)).rejects.toThrow(/is (damaged|cut short)/);
  });
});

test.each([
  [videoFile("444.mp4"), "is H.264 that is not 8-bit 4:2:0, which not every browser plays"],
  [videoFile("mpeg4.mp4"), 'has the codec "mp4v"'],
  [Buffer.from("time,x,y\n0,0,0\n"), "is neither an MP4 nor a WebM file"],
])("what browsers will not play is refused with the command that converts it: %#", async (bytes, cause) => {
  const { message } = await prepareBytes(bytes, "a.mp4").catch((error) => error);
  expect(message).toContain(cause);
  expect(message).toMatch(/: ffmpeg -i a.mp4 -an -c:v libx264 -pix_fmt yuv420p -crf 18 a-converted.mp4$/);
});
