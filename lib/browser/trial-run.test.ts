import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PARTICIPANT_REQUEST_LIMIT_BYTES } from "@/lib/limits";
import { trialAnswerSchema } from "@/lib/protocol/answer";
import { memoryNotes } from "./notes";
import { MOST_GAPS_KEPT } from "./playback";
import { playbackOf, trialAnswer } from "./trial-answer";
import { TrialRun } from "./trial-run";

const TRIAL = { index: 3, kind: "test" as const, seconds: 20 };
const GIVEN = { ratings: { smoothness: 4 } };

function record(changes = {}) {
  const counts = { frames: 600, droppedFrames: 2, longestGapMs: 40, hiddenMs: 0, playedSeconds: 10 };
  return { ...counts, gaps: [], hiddenSpans: [], width: 800, height: 450, refreshMs: 16.67, ...changes };
}

function play(run) {
  run.begin();
  run.proceed();
}

function finish(run) {
  run.endPart(record());
  run.proceed();
  return run.answer(GIVEN);
}

describe("a trial of two clips", () => {
  test("sums their records, and takes feedback on the second only", () => {
    const run = new TrialRun({ ...TRIAL, parts: 2 }, memoryNotes());
    play(run);
    run.setLevel("poor", 1);
    run.endPart(record({ frames: 500, longestGapMs: 90, width: 640, gaps: [{ t: 2, ms: 90 }] }));
    run.proceed();
    run.setLevel("good", 2);
    expect(finish(run)).toMatchObject({
      continuous: [{ t: 2, level: "good" }],
      playback: { frames: 1100, droppedFrames: 4, longestGapMs: 90, width: 640, gaps: [{ t: 2, ms: 90, part: 0 }] },
    });
  });

  test("starts again from the first when it is hidden between them", () => {
    const run = new TrialRun({ ...TRIAL, parts: 2 }, memoryNotes());
    play(run);
    run.endPart(record());
    run.hide();
    expect(run.current()).toMatchObject({ phase: "ready", part: 0, restart: "hidden" });
  });
});

test("hiding the page before any picture was shown costs no viewing", () => {
  const run = new TrialRun(TRIAL, memoryNotes());
  run.begin();
  run.hide();
  play(run);
  expect(finish(run)).toMatchObject({ earlierViewings: [], playback: { viewings: 1 } });
});

test("a reload on the questions, or a viewing in another tab, counts as an earlier viewing of that trial only", () => {
  const notes = memoryNotes();
  const [first, otherTab] = [new TrialRun(TRIAL, notes), new TrialRun(TRIAL, notes)];
  play(first);
  first.endPart(record());
  expect(new TrialRun(TRIAL, notes).current().restart).toBe("reload");
  expect(new TrialRun({ ...TRIAL, index: 4 }, notes).current().restart).toBe(null);
  play(otherTab);
  expect(finish(otherTab).earlierViewings).toMatchObject([{ reason: "reload", playback: { frames: 600 } }]);
});

test("a trial gives no answer before its clip has ended, and only one after", () => {
  const run = new TrialRun(TRIAL, memoryNotes());
  play(run);
  expect(run.answer(GIVEN)).toBe(null);
  expect(finish(run)).not.toBe(null);
  expect(run.answer(GIVEN)).toBe(null);
});

test("whatever a participant does, the answer is within the server's limits and ends on their last level", () => {
  const gaps = Array(MOST_GAPS_KEPT).fill({ t: 299.999, ms: 123456.7 });
  const part = record({ gaps, hiddenSpans: gaps });
  const sizes = fc.record({ changes: fc.integer({ min: 1, max: 20_000 }), viewings: fc.integer({ min: 0, max: 30 }) });
  const holds = ({ changes, viewings }) => {
    const continuous = Array.from({ length: changes }, (_, index) => ({
      t: Number((100.001 + (199 * index) / changes).toFixed(3)),
      level: index % 2 ? ("unanswered" as const) : index % 101,
    }));
    const viewing = { continuous, playback: playbackOf([part, part]) };
    const earlier = Array(viewings).fill({ ...viewing, reason: "context-lost" });
    const answer = trialAnswer({ ...GIVEN, comment: "\u0001".repeat(3000) }, viewing, earlier);
    expect(trialAnswerSchema.safeParse(answer).error).toBeUndefined();
    expect(Buffer.byteLength(JSON.stringify(answer))).toBeLessThanOrEqual(PARTICIPANT_REQUEST_LIMIT_BYTES);
    expect(answer.continuous.at(-1)).toEqual(continuous.at(-1));
    expect(answer.playback.viewings).toBe(viewings + 1);
  };
  const examples: [{ changes: number; viewings: number }][] = [
    [{ changes: 250, viewings: 10 }],
    [{ changes: 2000, viewings: 10 }],
  ];
  fc.assert(fc.property(sizes, holds), { seed: 1, numRuns: 20, examples });
});
