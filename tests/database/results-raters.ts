import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join as joinPath } from "node:path";
import { promisify } from "node:util";
import { normal, randomStream } from "../../lib/maths/random";
import { GHOSTLAP } from "../support/server";
import { answer, join, shortProtocol, shortRecipe } from "../support/studies";

/** The time-space threshold that these raters find as good as a spatial one. */
export const trueEquivalent = (spatial) => (spatial / 3) * Math.sqrt((2 * spatial) / 18.9);

export function trueRating({ family, level }) {
  return family === null ? 6.8 : 5.9 - 2.1 * Math.log(family === "spatial" ? trueEquivalent(level) : level);
}

export const onScale = (rating) => Math.min(7, Math.max(1, Math.round(rating)));

/** A simulated rater with a bias and noise of their own. */
export function carefulRater(seed) {
  const random = randomStream(seed, "rater");
  const bias = 0.35 * normal(random);
  const rate = (trial) => onScale(trueRating(trial) + bias + 0.6 * normal(random));
  return (trial) => answer(rate(trial), rate(trial));
}

export function randomClicker(seed) {
  const random = randomStream(seed, "clicker");
  return () => answer(1 + Math.floor(7 * random()), 1 + Math.floor(7 * random()));
}

/** Takes the whole study. `rate` is told what each trial shows, as only a researcher could be. */
export async function takeStudy(server, study, rate, { before = undefined, body = {} } = {}) {
  const session = await join(server, study, body);
  if (before) await session.api.put("/session/questionnaires/before", { answers: before });
  const { trials } = await server.admin.get(`${study.path}/sessions/${session.participant}`);
  await Promise.all(trials.map((trial) => session.api.put(`/session/trials/${trial.index}`, rate(trial))));
  await session.api.post("/session/complete");
  return session;
}

/** Two families of one-second clips. */
export function twoFamilies(changes = {}, more = []) {
  const family = (kind, levels) =>
    levels.map((level) => ({
      name: `${kind} ${level}`,
      family: kind,
      level,
      clips: [{ ...shortRecipe(level, 2), sender: { kind, threshold: level } }],
    }));
  const conditions = [...family("spatial", [6, 7.5, 9, 10.5]), ...family("time-space", [1, 2, 3, 4, 5, 7]), ...more];
  return shortProtocol({ conditions, ...changes });
}

/** Runs `ghostlap analyse --json` on a file's text. */
export async function analyseText(text, ...flags) {
  const folder = mkdtempSync(joinPath(tmpdir(), "ghostlap-ratings-"));
  try {
    const path = joinPath(folder, "ratings.csv");
    writeFileSync(path, text);
    const { stdout } = await promisify(execFile)(process.execPath, [GHOSTLAP, "analyse", path, "--json", ...flags]);
    return JSON.parse(stdout);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function sharedParts({ stimuli, participants, agreement, equivalence, families, fatigue, counts }) {
  return { stimuli, participants, agreement, equivalence, families, fatigue, counts };
}

export const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1);
export const tableFrom = (tables, family) => tables.find(({ from }) => from === family);
