import { expect, test } from "vitest";
import { composeClip } from "@/lib/clip/compose";
import {
  COMMENT_LIMIT_CHARACTERS,
  DRIVING_INPUTS_LIMIT,
  EARLIER_VIEWINGS_LIMIT,
  PARTICIPANT_REQUEST_LIMIT_BYTES,
  PUT_BACKS_LIMIT,
} from "@/lib/limits";
import { DRIVING_VIEW } from "@/lib/methods/drive/adopt";
import { trialAnswerSchema } from "@/lib/protocol/answer";
import { loadPhysics } from "@/lib/replication/car/physics";
import { replayDrive } from "@/lib/replication/driving/replay";
import { recipeSchema } from "@/lib/replication/recipe";
import { simulate } from "@/lib/replication/simulate";
import { memoryNotes } from "../notes";
import { MOST_GAPS_KEPT } from "../playback";
import { trialAnswer } from "../trial-answer";
import { TrialRun } from "../trial-run";
import { RELEASED } from "./controls";
import { LiveTrial } from "./live-trial";

const SECONDS = 4;
const task = { task: "follow", gap: 15, waitSteps: 0 } as const;
const physics = await loadPhysics();
const filmed = await simulate(recipeSchema.parse({ scenario: "driving", seconds: SECONDS }));
const leader = { motion: filmed.cars[1].truth, stepSeconds: filmed.stepSeconds };
const trial = { clip: composeClip(filmed, DRIVING_VIEW), task, leader };

/** Gives each frame's drawn car, and the finished drive. */
function driveAt(hertz, presses) {
  const live = new LiveTrial(physics, trial.clip, task);
  const due = presses.map(([seconds, pressed]) => ({
    seconds,
    atMs: 1000 * seconds,
    device: "keyboard",
    pressed: { ...RELEASED, ...pressed },
  }));
  const drawn = Array.from({ length: SECONDS * hertz + 1 }, (_, frame) => {
    const seconds = frame / hertz;
    const changes = due.splice(0, due.filter((change) => change.seconds <= seconds).length);
    return { ...live.frame(seconds, changes, 1000 * seconds).cars[0] };
  });
  const finished = live.finish();
  live.free();
  return { drawn, ...finished };
}

const PRESSES = [
  [0.2, { up: 1 }],
  [1.511, { up: 1, left: 1 }],
  [1.52, { up: 1 }],
  [2.7, { down: 1 }],
];

test.each([30, 60, 144, 240])("at %i frames a second, the replay ends exactly where the browser's car did", (hertz) => {
  const { answer, drawn } = driveAt(hertz, PRESSES);
  const { departsAt, path } = replayDrive(physics, trial, JSON.parse(JSON.stringify(answer)));
  expect(departsAt).toBeNull();
  expect(answer.driving.checksums).toHaveLength(SECONDS);
  expect(path.poses.at(-1).x).toBeCloseTo(drawn.at(-1).x, 9);
  // Each press is recorded when it was made, to the step, and the tap that is shorter than a frame is among them.
  for (const [at, [seconds]] of PRESSES.entries())
    expect(Math.abs(answer.inputs[at][0] - seconds)).toBeLessThan(0.0051);
  expect(answer.driving.frameMs.median).toBeCloseTo(1000 / hertz, 0);
});

test.each([30, 60, 144])("at %i frames a second, a key shows in the first frame after it", (hertz) => {
  const plain = driveAt(hertz, [[0, { up: 1 }]]).drawn;
  for (const seconds of [1.001, 1.0139, 1.0333]) {
    const { drawn, answer } = driveAt(hertz, [
      [0, { up: 1 }],
      [seconds, { up: 1, left: 1 }],
    ]);
    expect(drawn.findIndex(({ steering }, frame) => steering !== plain[frame].steering)).toBe(
      Math.ceil(seconds * hertz),
    );
    expect(answer.driving.inputToFrameMs.longest).toBeLessThanOrEqual(1000 / hertz + 0.05);
  }
});

test("the down key brakes, and reverses once the car has stopped", () => {
  const { inputs } = driveAt(60, [
    [0, { up: 1 }],
    [1, { down: 1 }],
  ]).answer;
  expect(inputs.map(([, , throttle, brake]) => [throttle, brake])).toEqual([
    [1, 0],
    [0, 1],
    [-1, 0],
  ]);
});

test("the largest answer that a driver's browser can make fits in a request", () => {
  const gaps = Array(MOST_GAPS_KEPT).fill({ t: 299.999, ms: 1234.5 });
  const playback = {
    frames: 72_000,
    droppedFrames: 72_000,
    longestGapMs: 1234.5,
    hiddenMs: 1234.5,
    playedSeconds: 299.999,
    gaps,
    hiddenSpans: gaps.slice(0, 1),
    width: 3840,
    height: 2160,
    refreshMs: 16.67,
  };
  const viewing = { continuous: [], playback };
  const answer = {
    ...trialAnswer(
      { ratings: { smoothness: 1 }, comment: "\u0001".repeat(COMMENT_LIMIT_CHARACTERS) },
      viewing,
      Array(EARLIER_VIEWINGS_LIMIT).fill({ ...viewing, reason: "controls-lost" }),
    ),
    inputs: Array(DRIVING_INPUTS_LIMIT).fill([299.995, -0.53, -0.75, 0]),
    driving: {
      putBacks: Array(PUT_BACKS_LIMIT).fill(299.995),
      checksums: Array(300).fill(2 ** 32 - 1),
      device: "gamepad",
    },
  };
  expect(trialAnswerSchema.safeParse(answer).success).toBe(true);
  expect(JSON.stringify(answer).length).toBeLessThan(PARTICIPANT_REQUEST_LIMIT_BYTES - 1000);
});

test("a practice has three tries, which a reload does not give back and an interruption does not use", () => {
  const notes = memoryNotes();
  const practice = { index: 0, kind: "practice", seconds: SECONDS, driving: task } as const;
  const record = {
    frames: 1,
    droppedFrames: 0,
    longestGapMs: 0,
    hiddenMs: 0,
    playedSeconds: 1,
    gaps: [],
    hiddenSpans: [],
  };
  const play = () => {
    const run = new TrialRun(practice, notes);
    run.begin();
    run.proceed();
    return run;
  };
  for (let hidden = 0; hidden < 3; hidden++) {
    const run = play();
    run.hide(record);
    expect([run.current().phase, run.triesLeft]).toEqual(["ready", 3]);
  }
  for (const left of [2, 1, 0]) {
    const run = play();
    run.endPart(record, { answer: {}, faults: ["offRoad"] });
    run.proceed();
    expect([run.current().phase, run.triesLeft]).toEqual(["not-passed", left]);
  }
  expect(new TrialRun(practice, notes).current().phase).toBe("not-passed");
});
