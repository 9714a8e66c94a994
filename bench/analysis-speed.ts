import { execFileSync } from "node:child_process";
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import Papa from "papaparse";
import { simulatedStudy } from "@/lib/analysis/testing/studies";
import { BASELINE_COMMAND, describeDifferences, differences, HOW_TO_COMPARE } from "./support/baseline";
import { percentile, verdict } from "./support/verdict";

// `ghostlap analyse --json`, from the start of its process to the end, on all its threads.
const PARTICIPANTS = Number(process.env.BENCH_PARTICIPANTS ?? 20_000);
const RUNS = 3;
const PLAIN_COLUMNS = ["participant", "stimulus", "rating"];
const FAMILY_COLUMNS = [...PLAIN_COLUMNS, "family", "level", "kind", "clip", "trial"];
const OWN_COMMAND = resolve("bin/ghostlap.js");
const MOST = { shareOfBaseline: 1 / 3, timesATenth: 12, megabytes: 400 };

// Loaded before the command, so that the process itself says what it used.
const REPORTER = `import { writeFileSync } from "node:fs";
process.on("exit", () => writeFileSync(process.env.USAGE_FILE, JSON.stringify(process.resourceUsage())));`;

interface Run {
  seconds: number;
  megabytes: number;
}

function run(folder: string, command: string, file: string, output: string, ...flags: string[]): Run {
  const usageFile = join(folder, "usage.json");
  const descriptor = openSync(join(folder, output), "w");
  const reporter = pathToFileURL(join(folder, "reporter.mjs")).href;
  execFileSync(
    process.execPath,
    ["--import", reporter, command, "analyse", file, "--range", "1..7", "--json", ...flags],
    {
      stdio: ["ignore", descriptor, "pipe"],
      env: { ...process.env, USAGE_FILE: usageFile },
    },
  );
  closeSync(descriptor);
  const usage: NodeJS.ResourceUsage = JSON.parse(readFileSync(usageFile, "utf8"));
  return { seconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6, megabytes: usage.maxRSS / 1024 };
}

function median(runs: readonly Run[]): Run {
  const middle = (key: keyof Run) =>
    percentile(
      runs.map((each) => each[key]),
      0.5,
    );
  return { seconds: middle("seconds"), megabytes: middle("megabytes") };
}

function compare(folder: string, title: string, columns: string[]): void {
  const writeStudy = (participants: number) => {
    const path = join(folder, `${participants}.csv`);
    execFileSync(process.execPath, [process.argv[1] ?? "", path, String(participants), ...columns]);
    return path;
  };
  const whole = writeStudy(PARTICIPANTS);
  const tenth = run(folder, OWN_COMMAND, writeStudy(Math.ceil(PARTICIPANTS / 10)), "tenth.json");
  const runs = { own: [] as Run[], baseline: [] as Run[] };
  // In turns, so that both meet the same load.
  for (let round = 0; round < RUNS; round++) {
    runs.own.push(run(folder, OWN_COMMAND, whole, "own.json"));
    if (BASELINE_COMMAND) runs.baseline.push(run(folder, BASELINE_COMMAND, whole, "baseline.json"));
  }
  const { seconds, megabytes } = median(runs.own);
  console.log(`\n${title}: ${seconds.toFixed(2)} s of processor time`);
  const growth = seconds / tenth.seconds;
  verdict(`${growth.toFixed(1)} times a tenth of the file`, `${MOST.timesATenth}`, growth <= MOST.timesATenth);
  verdict(`${megabytes.toFixed(0)} MB at the peak`, `${MOST.megabytes} MB`, megabytes <= MOST.megabytes);
  if (!BASELINE_COMMAND) return;

  const baseline = median(runs.baseline);
  const [time, memory] = [seconds / baseline.seconds, megabytes / baseline.megabytes];
  const goal = MOST.shareOfBaseline;
  verdict(`${time.toFixed(2)} of the baseline's ${baseline.seconds.toFixed(2)} s`, goal.toFixed(2), time <= goal);
  verdict(`${memory.toFixed(2)} of the baseline's ${baseline.megabytes.toFixed(0)} MB`, "1", memory <= 1);
  const read = (name: string) => JSON.parse(readFileSync(join(folder, name), "utf8"));
  const { intervals = "straight" } = read("baseline.json").method;
  run(folder, OWN_COMMAND, whole, "own.json", "--intervals", intervals);
  const different = differences(read("baseline.json"), read("own.json"));
  verdict(`results: ${describeDifferences(different)}`, "the same to 1e-9", different.length === 0);
}

const [path, participants, ...columns] = process.argv.slice(2);
if (path) {
  // Not in the parent: a child's peak memory starts from its parent's.
  writeFileSync(path, Papa.unparse(simulatedStudy({ participants: Number(participants) }), { columns }));
} else {
  const folder = mkdtempSync(join(tmpdir(), "ghostlap-bench-"));
  try {
    writeFileSync(join(folder, "reporter.mjs"), REPORTER);
    console.log(`${PARTICIPANTS} simulated participants with 28 ratings each; the median of ${RUNS} runs.`);
    compare(folder, "Scores, screening and agreement", PLAIN_COLUMNS);
    compare(folder, "With the equivalence tables", FAMILY_COLUMNS);
    if (!BASELINE_COMMAND) console.log(HOW_TO_COMPARE);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
