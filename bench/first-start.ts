import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { freePort } from "@/tests/support/ports";
import { peakMegabytes, processorSeconds } from "./support/process-use";
import { percentile, verdict } from "./support/verdict";

// From the command to the first healthy answer, on an empty data folder. GHOSTLAP_BASELINE names the folder of
// another build, which then takes turns with this one.
const ROUNDS = 3;
const PATIENCE_MS = 180_000;

type Figures = Record<"seconds" | "processor" | "megabytes", number>;

async function firstStart(build: string): Promise<Figures> {
  const data = mkdtempSync(join(tmpdir(), "ghostlap-bench-"));
  const port = await freePort();
  const api = `http://127.0.0.1:${port}/api/v1`;
  const started = performance.now();
  const server = spawn(
    process.execPath,
    [join(build, "bin/ghostlap.js"), "serve", "--port", `${port}`, "--data", data],
    {
      env: { ...process.env, DATABASE_URL: "", PUBLIC_URL: "" },
      stdio: ["ignore", "ignore", "inherit"],
    },
  );
  const exited = once(server, "exit");
  try {
    while (!(await fetch(`${api}/health`).catch(() => null))?.ok) {
      if (server.exitCode !== null || performance.now() - started > PATIENCE_MS)
        throw new Error(`${build} did not start`);
      await setTimeout(50);
    }
    const pid = server.pid ?? 0;
    const figures = {
      seconds: (performance.now() - started) / 1000,
      processor: processorSeconds(pid),
      megabytes: peakMegabytes(pid),
    };
    // Like with like: healthy means that the demo can be taken.
    const joined = await fetch(`${api}/join/demo`, { method: "POST", body: '{"consent": true}' });
    if (!joined.ok) throw new Error(`The demo of ${build} is not open`);
    return figures;
  } finally {
    server.kill();
    await exited;
    rmSync(data, { recursive: true });
  }
}

function report(name: string, runs: Figures[]): Figures {
  const median = (key: keyof Figures): number =>
    percentile(
      runs.map((run) => run[key]),
      0.5,
    );
  const [seconds, processor, megabytes] = [median("seconds"), median("processor"), median("megabytes")];
  console.log(
    `${name}: ${seconds.toFixed(1)} s, ${processor.toFixed(1)} s of processor time, ${megabytes.toFixed(0)} MB at most`,
  );
  return { seconds, processor, megabytes };
}

const baseline = process.env.GHOSTLAP_BASELINE;
const [ours, theirs]: [Figures[], Figures[]] = [[], []];
for (let round = 0; round < ROUNDS; round++) {
  ours.push(await firstStart(resolve(".")));
  if (baseline) theirs.push(await firstStart(resolve(baseline)));
}
console.log(`Medians of ${ROUNDS} first starts.`);
const { seconds } = report("This build", ours);
if (baseline) {
  const share = seconds / report("The baseline", theirs).seconds;
  verdict(`${share.toFixed(2)} of the baseline's time`, "a third", share <= 1 / 3);
} else {
  console.log("To compare, name another build's folder in GHOSTLAP_BASELINE.");
}
