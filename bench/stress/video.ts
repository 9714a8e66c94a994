import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createReadStream, createWriteStream, mkdtempSync, rmSync, statSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join as joinPath } from "node:path";
import { json } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { ADMIN_TOKEN, GHOSTLAP, newStore } from "@/tests/support/server";
import { join, openStudy, shortProtocol } from "@/tests/support/studies";
import { forgetPeak, peakMegabytes } from "../support/process-use";
import { verdict } from "../support/verdict";
import { onEachDatabase } from "./support/installation";

// A usual clip, and one eight times as long, which is near the limit.
const SECONDS = [20, 160];
const MOST_GROWTH = 1.2;
const LOOK_EVERY_MS = 20;

const folder = mkdtempSync(joinPath(tmpdir(), "ghostlap-video-"));
process.once("exit", () => rmSync(folder, { recursive: true }));
const inFolder = (name: string): string => joinPath(folder, name);
const ffmpeg = (options: string, ...more: string[]) =>
  execFileSync("ffmpeg", ["-v", "error", ...options.split(" "), ...more], { cwd: folder });

// One second of 1080p at 60 frames a second and 12 Mbit/s, repeated without being encoded again.
ffmpeg(
  "-f lavfi -i testsrc2=size=1920x1080:rate=60:duration=1 -c:v libx264 -preset ultrafast -b:v 12M -maxrate 12M -bufsize 2M second.mp4",
);
for (const seconds of SECONDS) ffmpeg(`-stream_loop ${seconds - 1} -i second.mp4 -c copy ${seconds}.mp4`);

/** Streams both ways, so that the measuring process holds no file either. */
async function call(url: string, token: string, bodyPath?: string) {
  const sent = request(url, { method: bodyPath ? "POST" : "GET", headers: { authorization: `Bearer ${token}` } });
  const sending = bodyPath ? pipeline(createReadStream(bodyPath), sent) : sent.end();
  const [[response]] = await Promise.all([once(sent, "response"), sending]);
  if (response.statusCode >= 300) throw new Error(`${url}: ${JSON.stringify(await json(response))}`);
  return response;
}

/** Gives the command's peak memory. */
async function command({ folder: data, databaseUrl }, ...words: string[]): Promise<number> {
  const env = { ...process.env, DATABASE_URL: databaseUrl };
  const child = spawn(process.execPath, [GHOSTLAP, ...words, "--data", data], { env, stdio: ["ignore", "ignore", 2] });
  let peak = 0;
  const looking = setInterval(() => (peak = Math.max(peak, peakMegabytes(child.pid))), LOOK_EVERY_MS);
  const [code] = await once(child, "exit");
  clearInterval(looking);
  if (code !== 0) throw new Error(`ghostlap ${words.join(" ")} ended with status ${code}.`);
  return peak;
}

await onEachDatabase(20, async ({ name, postgres, store, start }) => {
  const peaks = new Map<string, number[]>();
  const record = (work: string, megabytes: number) => peaks.set(work, [...(peaks.get(work) ?? []), megabytes]);
  // A first start takes more memory than a later one, which would flatter the ratios.
  await (await start()).stop();
  for (const seconds of SECONDS) {
    const server = await start();
    const api = `${server.url}/api/v1`;
    const inServer = async <Result>(work: string, run: () => Promise<Result>): Promise<Result> => {
      forgetPeak(server.pid);
      const result = await run();
      record(work, peakMegabytes(server.pid));
      return result;
    };
    const [video, served, protocolFile, backup] = ["mp4", "served", "json", `${name}.backup`].map((ending) =>
      inFolder(`${seconds}.${ending}`),
    );
    const upload = await inServer("uploading", async () =>
      json(await call(`${api}/uploads?kind=video&name=lap.mp4`, ADMIN_TOKEN, video)),
    );
    const conditions = [{ name: "lap", clips: [{ video: { asset: upload.asset } }] }];
    const study = await openStudy(server, { protocol: shortProtocol({ conditions }) });
    const { token } = await join(server, study);
    await inServer("serving a participant", async () =>
      pipeline(await call(`${api}/session/clips/0`, token), createWriteStream(served)),
    );
    if (statSync(served).size !== upload.video.bytes) throw new Error("The participant got a part of the video.");
    await inServer("protocol file out", async () =>
      pipeline(await call(`${api}${study.path}/protocol.json`, ADMIN_TOKEN), createWriteStream(protocolFile)),
    );
    // Otherwise the import would not check the video again.
    await server.admin.delete(`/uploads/${upload.id}`);
    await inServer("protocol file in", async () =>
      json(await call(`${api}/protocols/import?name=protocol.json`, ADMIN_TOKEN, protocolFile)),
    );
    // Only the server can open an embedded database that it is using, so there it does the command's work.
    if (postgres) record("backup", await command(store, "backup", backup));
    else await inServer("backup", () => command(store, "backup", backup));
    await server.stop();
    const restored = await newStore(postgres?.url ?? "");
    record("restore", await command(restored, "restore", backup).finally(restored.remove));
  }

  const sizes = SECONDS.map((seconds) => (statSync(inFolder(`${seconds}.mp4`)).size / 2 ** 20).toFixed(0));
  console.log(`${name}: peak memory with a video of ${sizes.join(" → ")} MB`);
  for (const [work, [small, large]] of peaks) {
    verdict(
      `${work.padEnd(22)} ${small.toFixed(0)} → ${large.toFixed(0)} MB, ${(large / small).toFixed(2)} times`,
      `${MOST_GROWTH} times`,
      large <= MOST_GROWTH * small,
    );
  }
});
