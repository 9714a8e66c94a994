import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { median } from "@/lib/maths/summary";
import {
  type Course,
  circle,
  csvOf,
  displaced,
  filmed,
  footageOf,
  frameTimes,
  PLANTED,
} from "@/lib/replication/artefacts/testing/motions";
import { verdict } from "./support/verdict";

// The whole command on a ten-minute log of 16 cars at 60 Hz, against Papa Parse on the same files. It needs a build.

const [CARS, SECONDS, ROUNDS] = [16, 600, 3];
const MOST_TIMES = 3;
const MOST_MEGABYTES = 500;

const folder = mkdtempSync(join(tmpdir(), "ghostlap-bench-"));
const inFolder = (name: string) => join(folder, name);

function writeRace(name: string, snap: number): string {
  const time = frameTimes(SECONDS, 60);
  const cars = Array.from({ length: CARS }, (_, car) => {
    const lap: Course = (when) => circle(200, 40)(when - 0.25 * car + 0.3 * Math.sin(when / 7 + car));
    const truth = displaced(lap, (when) => ({ left: 3 * (car % 3), up: 5 + 2 * Math.sin(when / 3) }));
    const replica = PLANTED.bounce(PLANTED.snaps(PLANTED.lag(PLANTED.shiver(truth, 0.02), 0.1), snap), 0.01);
    return filmed(time, truth, replica, String(car + 1));
  });
  writeFileSync(inFolder(name), csvOf(footageOf(...cars)));
  return inFolder(name);
}

const REPORTER = inFolder("reporter.mjs");

/** Processor time is the whole process's, with its start and its collector's threads. */
function cost(expectedStatus: number, ...args: string[]): { seconds: number; megabytes: number } {
  const { status, stderr } = spawnSync(process.execPath, ["--import", pathToFileURL(REPORTER).href, ...args], {
    encoding: "utf8",
  });
  if (status !== expectedStatus) throw new Error(`It exited with ${status}: ${stderr}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.trim().split("\n").at(-1) ?? "");
  return { seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 };
}

const PARSER = `import { readFileSync } from "node:fs";
import Papa from "papaparse";
let total = 0;
const step = ({ data }) => { for (const cell of data) total += Number(cell); };
for (const path of process.argv.slice(1)) Papa.parse(readFileSync(path, "utf8"), { step });`;

try {
  writeFileSync(REPORTER, `process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())));`);
  const [now, before] = [writeRace("new.csv", 1), writeRace("old.csv", 0.2)];
  console.log(`Each log has ${(statSync(now).size / 2 ** 20).toFixed(0)} MB.`);
  const outputs = ["--junit", inFolder("out.xml"), "--report", inFolder("out.html")];
  const CASES = {
    "One log": { files: [now], flags: [], status: 0 },
    "A log and its baseline, with both outputs": {
      files: [now, before],
      flags: ["--baseline", before, ...outputs],
      status: 1,
    },
  };
  for (const [name, { files, flags, status }] of Object.entries(CASES)) {
    const rounds = Array.from({ length: ROUNDS }, () => ({
      parse: cost(0, "--input-type=module", "--eval", PARSER, ...files),
      check: cost(status, "bin/ghostlap.js", "check", now, ...flags),
    }));
    const times = median(rounds.map(({ parse, check }) => check.seconds / parse.seconds));
    const seconds = median(rounds.map(({ check }) => check.seconds));
    const megabytes = Math.max(...rounds.map(({ check }) => check.megabytes));
    verdict(
      `${name}: ${seconds.toFixed(1)} s, ${times.toFixed(2)} times the parsing`,
      "at most 3",
      times <= MOST_TIMES,
    );
    verdict(`${name}: ${megabytes.toFixed(0)} MB at most`, "under 500", megabytes < MOST_MEGABYTES);
  }
} finally {
  rmSync(folder, { recursive: true });
}
