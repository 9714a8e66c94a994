import { execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { prepareBytes } from "../support/prepare-video";

// ffmpeg writes each file as some tool does, and must then see the same pictures in it and in what is stored.

const folder = mkdtempSync(join(tmpdir(), "ghostlap-test-"));
const run = (command) => execSync(command, { cwd: folder, encoding: "utf8", stdio: "pipe" });
const ffmpeg = (options) => run(`ffmpeg -v error -y ${options}`);
const read = (name) => readFileSync(join(folder, name));
const picturesOf = (name) => ffmpeg(`-i ${name} -an -fps_mode passthrough -f framemd5 -`).match(/\w{32}$/gm);

beforeAll(() => {
  const sources = "-f lavfi -i testsrc2=size=160x90:rate=30:duration=2 -f lavfi -i sine=duration=2";
  ffmpeg(`${sources} -c:v libx264 -g 20 -x264-params b-adapt=0 -pix_fmt yuv420p -metadata title=Secret source.mp4`);
});
afterAll(() => rmSync(folder, { recursive: true }));

async function store(name) {
  const prepared = await prepareBytes(read(name), name);
  writeFileSync(join(folder, "stored"), prepared.bytes);
  expect(String(prepared.bytes)).not.toContain("Secret");
  return { ...prepared, pictures: picturesOf("stored") };
}

/** The source with another edit list, each edit as its milliseconds, its start in the media's ticks, and its speed. */
function writeEdited(name, edits) {
  const bytes = read("source.mp4");
  const at = bytes.indexOf("elst");
  const fields = [0, edits.length, ...edits.flatMap(([ms, start, speed = 1]) => [ms, start, speed << 16])];
  const list = Buffer.alloc(4 * fields.length);
  for (const [index, value] of fields.entries()) list.writeInt32BE(value, 4 * index);
  for (const size of ["moov", "trak", "edts", "elst"].map((box) => bytes.lastIndexOf(box, at) - 4))
    bytes.writeUInt32BE(bytes.readUInt32BE(size) + 12 * (edits.length - 1), size);
  writeFileSync(join(folder, name), Buffer.concat([bytes.subarray(0, at + 4), list, bytes.subarray(at + 24)]));
}
/** The source's first frame is two frames into its media. */
const ticksAt = (frame) => 512 * (frame + 2);

const VP9 = "-an -c:v libvpx-vp9 -deadline realtime";
const SOUND = "Its sound is left out.";

test.each([
  ["OBS's fragmented MP4", "-c copy -movflags frag_keyframe+empty_moov+delay_moov -f mp4", { notes: [SOUND] }],
  ["an MP4 whose first fragment is in its index", "-c copy -movflags frag_keyframe -f mp4", {}],
  ["Matroska that is named as MP4", "-c copy -f matroska", { notes: [SOUND], video: { frameRate: 30, seconds: 2 } }],
  ["a QuickTime movie", "-c copy -f mov", { video: { frameRate: 30, seconds: 2 } }],
  ["an MP4 whose sound comes first", "-map 0:a -map 0:v -c copy -output_ts_offset 0.5 -f mp4", {}],
  ["a phone's turned video", "-c copy -metadata:s:v rotate=90 -f mp4", { video: { width: 90, height: 160 } }],
  ["pixels that are not square", "-vf setsar=2 -f mp4", { video: { width: 320, height: 90 } }],
  ["television's frame rate", "-r 30000/1001 -f mp4", { video: { frameRate: 29.97 } }],
  ["a live WebM with no length", `${VP9} -live 1 -f webm`, { notes: [], video: { codec: "VP9", seconds: 2 } }],
  ["VP9 in MP4", `${VP9} -f mp4`, { video: { codec: "VP9", seconds: 2 } }],
  [
    "a variable frame rate",
    "-an -vf 'select=not(between(n\\,10\\,12))' -fps_mode vfr -f mp4",
    { notes: [expect.stringContaining("unevenly spaced: one stays for 133 ms")] },
  ],
  [
    "a long freeze",
    "-an -vf 'select=not(between(n\\,10\\,20))' -fps_mode vfr -f mp4",
    { notes: [expect.stringMatching(/400 ms.*flagged as a stutter.*ffmpeg -i given.mp4/)] },
  ],
])("%s keeps every picture", async (_, options, expected) => {
  ffmpeg(`-i source.mp4 ${options} given.mp4`);
  const stored = await store("given.mp4");
  expect(stored).toMatchObject(expected);
  expect(stored.pictures).toEqual(picturesOf("given.mp4"));
  expect(stored.video.frames).toBe(stored.pictures.length);
});

test.each([
  ["at its end", [[1333, ticksAt(0)]], 0, 40, []],
  ["at both ends", [[1000, ticksAt(10)]], 10, 40, []],
  [
    "at both ends, after a wait",
    [
      [500, -1],
      [1000, ticksAt(10)],
    ],
    10,
    40,
    [],
  ],
  ["among frames that refer ahead", [[900, ticksAt(0)]], 0, 25, [expect.stringContaining("It ends 2 frames before")]],
])("an MP4 that is trimmed %s shows nothing that was cut off", async (_, edits, from, to, notes) => {
  writeEdited("trimmed.mp4", edits);
  const stored = await store("trimmed.mp4");
  expect(stored.pictures).toEqual(picturesOf("source.mp4").slice(from, to));
  expect(stored).toMatchObject({ video: { frames: to - from }, notes: [SOUND, ...notes] });
  expect((await prepareBytes(stored.bytes)).content.hash).toBe(stored.content.hash);
});

const encoded = (options) => () => ffmpeg(`-i source.mp4 -t 0.3 ${options} refused.mp4`);
const cut = (options) => () => {
  ffmpeg(`-i source.mp4 -c copy ${options} refused.mp4`);
  const whole = read("refused.mp4");
  writeFileSync(join(folder, "refused.mp4"), whole.subarray(0, 0.7 * whole.length));
};
const halves = [0, 40].map((frame) => [500, ticksAt(frame)]);

test.each([
  ["has the codec HEVC", encoded("-c:v libx265 -preset ultrafast")],
  ["has the codec AV1", encoded("-c:v libaom-av1 -cpu-used 8 -usage realtime")],
  ["is H.264 that is not 8-bit 4:2:0", encoded("-pix_fmt yuv420p10le")],
  ["is VP9 that is not 8-bit 4:2:0", encoded(`${VP9} -vf scale=161:91 -pix_fmt yuv420p10le -f webm`)],
  ["is neither an MP4 nor a WebM file", encoded("-f mpegts")],
  ["is cut short", cut("-movflags frag_keyframe+empty_moov")],
  ["is cut short", cut("-f matroska")],
  ["has cuts or changes of speed", () => writeEdited("refused.mp4", halves)],
  ["has cuts or changes of speed", () => writeEdited("refused.mp4", [[1000, ticksAt(0), 2]])],
])("a file that %s is refused, with a command that mends it", async (cause, write) => {
  write();
  const { message } = await prepareBytes(read("refused.mp4"), "refused.mp4").catch((error) => error);
  expect(message).toContain(`refused.mp4 ${cause}`);
  run(`${/ffmpeg .*/.exec(message)[0]} -y`);
  expect((await prepareBytes(read("refused-converted.mp4"))).video.codec).toBe("H.264");
});
