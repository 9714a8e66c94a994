import { execFileSync } from "node:child_process";
import { zipSync } from "fflate";
import { readPairs } from "@/lib/analysis/files/read-pairs";
import { readCodedRatings } from "@/lib/analysis/files/read-ratings";
import { verdict } from "./support/verdict";

// Each shape of file at two sizes, each read in a process of its own.
const ANSWERS = Number(process.env.BENCH_ANSWERS ?? 200_000);
const FACTOR = 4;
/** Leaves room for noise. A square would give 16. */
const MOST_GROWTH = 1.5 * FACTOR;
const CLIPS = 20;

const times = <Item>(count: number, make: (at: number) => Item) => Array.from({ length: count }, (_, at) => make(at));
const rating = (person: number, clip: number) => 1 + ((7 * person + 3 * clip) % 5);
const table = (header: string, rows: string[]) => Buffer.from(`${header}\n${rows.join("\n")}\n`);
const eachAnswer = (people: number, row: (person: number, clip: number) => string) =>
  times(people * CLIPS, (at) => row(Math.floor(at / CLIPS), at % CLIPS));

const SHAPES: Record<string, (people: number) => Uint8Array> = {
  "a survey": (people) =>
    table(
      `StartDate,Progress,ResponseId,${times(CLIPS, (clip) => `Q${clip}`)}`,
      times(
        people,
        (person) => `2026-01-05,100,R_${person},${times(CLIPS, (clip) => `${rating(person, clip)} - fine`)}`,
      ),
    ),
  "a crowd batch": (people) =>
    table(
      `WorkerId,${times(CLIPS, (slot) => `Input.video${slot},Answer.rating${slot}`)}`,
      times(
        people,
        (person) => `W${person},${times(CLIPS, (slot) => `v${(slot + person) % CLIPS}.mp4,${rating(person, slot)}`)}`,
      ),
    ),
  "screens with JSON cells": (people) =>
    table(
      "subject,trial_type,stimulus,response",
      eachAnswer(
        people,
        (person, clip) =>
          `s${person},video-keyboard-response,v${clip},\ns${person},survey-likert,,"{""Q0"":${rating(person, clip)}}"`,
      ),
    ),
  "a zip with a file for each participant": (people) =>
    zipSync(
      Object.fromEntries(
        times(people / 10, (person) => [
          `${person}.csv`,
          table(
            "stimulus,rating",
            times(10 * CLIPS, (clip) => `v${clip},${rating(person, clip)}`),
          ),
        ]),
      ),
    ),
  "coded choices": (people) =>
    table(
      "observer,condition_A,condition_B,is_A_selected",
      eachAnswer(people, (person, clip) => `o${person},v${clip},v${clip + 1},${rating(person, clip) % 2}`),
    ),
};

async function measure(shape: string, answers: number): Promise<{ seconds: number; megabytes: number }> {
  const bytes = SHAPES[shape]?.(answers / CLIPS) ?? new Uint8Array();
  const before = process.cpuUsage();
  const read =
    shape === "coded choices"
      ? (await readPairs(bytes, shape)).pairs
      : (await readCodedRatings(bytes, shape)).ratings.rating;
  const { user, system } = process.cpuUsage(before);
  if (read.length !== answers) throw new Error(`${shape}: read ${read.length} answers of ${answers}`);
  return { seconds: (user + system) / 1e6, megabytes: process.resourceUsage().maxRSS / 1024 };
}

const [shape, answers] = process.argv.slice(2);
if (shape) {
  console.log(JSON.stringify(await measure(shape, Number(answers))));
} else {
  const run = (name: string, count: number): Awaited<ReturnType<typeof measure>> =>
    JSON.parse(execFileSync(process.execPath, [process.argv[1] ?? "", name, String(count)], { encoding: "utf8" }));
  for (const name of Object.keys(SHAPES)) {
    const [small, large] = [run(name, ANSWERS / FACTOR), run(name, ANSWERS)];
    console.log(
      `\n${name}, ${ANSWERS} answers: ${large.seconds.toFixed(2)} s, ${large.megabytes.toFixed(0)} MB at the peak`,
    );
    for (const key of ["seconds", "megabytes"] as const) {
      const growth = large[key] / small[key];
      verdict(
        `${growth.toFixed(1)} times the ${key} of a quarter of the file`,
        `${MOST_GROWTH}`,
        growth <= MOST_GROWTH,
      );
    }
  }
}
