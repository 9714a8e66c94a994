// Driving against watching in a real browser, the speed of a replay, and saves while replays queue.
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { participant, SMALL_WINDOW } from "@/e2e/take-study";
import { composeClip } from "@/lib/clip/compose";
import { randomStream } from "@/lib/maths/random";
import { median } from "@/lib/maths/summary";
import { DRIVING_VIEW } from "@/lib/methods/drive/adopt";
import { loadPhysics } from "@/lib/replication/car/physics";
import { driveAsBot } from "@/lib/replication/driving/driver-bot";
import { replayDrive } from "@/lib/replication/driving/replay";
import { recipeSchema } from "@/lib/replication/recipe";
import { taskOf } from "@/lib/replication/scenarios/driving";
import { simulate } from "@/lib/replication/simulate";
import config from "@/playwright.config";
import { startServer } from "@/tests/support/server";
import { drivenAnswer, drivingProtocol, finish, join, openStudy } from "@/tests/support/studies";
import { percentile, timed, verdict } from "../support/verdict";
import { timeSavesDuring } from "./support/saves";

const ROUNDS = 3;
const TRIAL_SECONDS = 5;
const TAP_MS = 230;
const REPLAYED_SECONDS = 60;
const QUEUED_SESSIONS = 15;
const SAVING_MS = 3000;
/** Two spells with nothing queued differ by about this much. */
const SAME_SPEED = 1.25;

async function replaySpeed() {
  const recipe = recipeSchema.parse({ scenario: "driving", seconds: REPLAYED_SECONDS });
  const [run, physics] = [await simulate(recipe), await loadPhysics()];
  const leader = { motion: run.cars[1].truth, stepSeconds: run.stepSeconds };
  const trial = { clip: composeClip(run, DRIVING_VIEW), task: taskOf(recipe), leader };
  const bot = { reactionSeconds: 0.8, unsteadiness: 0.05, random: randomStream(1, "bot") };
  const { inputs } = driveAsBot(physics, trial.clip, trial.task, bot);
  const times = [];
  for (let round = 0; round < ROUNDS; round++)
    times.push(await timed(async () => replayDrive(physics, trial, { inputs, driving: {} })));
  const speed = (1000 * REPLAYED_SECONDS) / median(times);
  verdict(`a replay of ${inputs.length} inputs runs at ${speed.toFixed(0)} times real time`, "20 or more", speed >= 20);
}

async function frameRates(server) {
  const conditions = Array.from({ length: 2 * ROUNDS }, (_, at) => ({
    name: `clip ${at}`,
    clips: [{ scenario: "driving", seconds: TRIAL_SECONDS, seed: at, seat: at % 2 ? "driver" : "passenger" }],
  }));
  const study = await openStudy(server, { protocol: drivingProtocol({ conditions, view: DRIVING_VIEW }) });
  const browser = await chromium.launch(config.use?.launchOptions);
  try {
    const page = await browser.newPage({ viewport: SMALL_WINDOW });
    const person = participant(page);
    await person.consent(study.joinUrl);
    await person.button("continue").click();
    const start = person.button("startDriving").or(person.button("play"));
    for (const _ of conditions) {
      await start.or(person.heading("controlsTitle")).waitFor();
      if (await person.heading("controlsTitle").isVisible()) await person.button("continue").click();
      await start.click();
      // The keys are tapped in both seats, so that sending them costs the same.
      while (!(await person.heading("ratingTitle").isVisible())) {
        await page.keyboard.press("KeyW", { delay: TAP_MS });
        await sleep(TAP_MS);
      }
      await person.rate();
    }
    await person.code.waitFor();
  } finally {
    await browser.close();
  }
  const rows = await server.admin.csv(`${study.path}/ratings.csv`);
  const [driven, watched] = [true, false].map((drives) => rows.filter((row) => Boolean(row.drivingTask) === drives));
  const [driving, watching] = [driven, watched].map((own) => median(own.map((row) => row.frames / TRIAL_SECONDS)));
  verdict(
    `driving draws ${driving.toFixed(1)} frames a second and watching ${watching.toFixed(1)}: ${((100 * driving) / watching).toFixed(0)}%`,
    "85% or more",
    driving >= 0.85 * watching,
  );
  for (const { inputToFrameMs, longestInputToFrameMs, frameMs, longestGapMs } of driven)
    verdict(
      `an input waits ${inputToFrameMs} ms, and at most ${longestInputToFrameMs}; a frame takes ${frameMs} ms, and at most ${longestGapMs}`,
      "no wait longer than the longest frame",
      Number(longestInputToFrameMs) <= Number(longestGapMs),
    );
}

async function savesBesideReplays(server) {
  const long = await openStudy(server, { protocol: drivingProtocol({}, REPLAYED_SECONDS) });
  const watched = await openStudy(server);
  const save = () => timeSavesDuring(server, watched, sleep(SAVING_MS));
  const waiting = async () => (await server.admin.get(`${long.path}/results`)).driving.trials.waiting;
  await save();
  const alone = await save();
  for (let count = 0; count < QUEUED_SESSIONS; count++) await finish(await join(server, long), drivenAnswer);
  const beside = await save();
  const left = await waiting();
  verdict(`${left} replays were still waiting`, "at least 1", left > 0);
  for (const [name, share] of Object.entries({ median: 0.5, "95th percentile": 0.95 })) {
    const [before, during] = [alone, beside].map((times) => percentile(times, share));
    verdict(
      `the ${name} of saves beside them is ${during.toFixed(1)} ms, and alone ${before.toFixed(1)}: ${(during / before).toFixed(2)} times`,
      `${SAME_SPEED} or less`,
      during <= SAME_SPEED * before,
    );
  }
}

await replaySpeed();
const server = await startServer();
try {
  await frameRates(server);
  await savesBesideReplays(server);
} finally {
  await server.stop();
}
