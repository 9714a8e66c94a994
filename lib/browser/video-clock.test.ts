import fc from "fast-check";
import { expect, test } from "vitest";
import { VideoClock } from "./video-clock";

const VIDEO = { seconds: 2, frames: 100 };
const FRAME_MS = 20;
/** Neither a video's times nor a browser's counter need start at 0. */
const frameAt = (frame, presented = frame, lateMs = 0) => ({
  mediaTime: 0.04 + (frame * FRAME_MS) / 1000,
  presentedFrames: 7 + presented,
  expectedDisplayTime: 5000 + frame * FRAME_MS + lateMs,
});
const range = (from, to) => Array.from({ length: to - from }, (_, at) => from + at);

function recordOf(frames, first = frameAt(0)) {
  const clock = new VideoClock(VIDEO, first);
  for (const frame of frames) clock.frame(frame);
  clock.end();
  return { ...clock.record(0), framesPerSecond: clock.framesPerSecond };
}

test("a video that plays whole drops nothing, though most frames go unreported", () => {
  const reported = range(1, 100).filter((frame) => frame % 11 === 0);
  expect(recordOf(reported.map((frame) => frameAt(frame)))).toMatchObject({
    frames: 100,
    droppedFrames: 0,
    longestGapMs: FRAME_MS,
    playedSeconds: 2,
    gaps: [],
    framesPerSecond: expect.closeTo(50),
  });
});

test("a first frame that is reported only once the video plays counts once", () => {
  const frames = range(0, 100).map((frame) => ({ ...frameAt(frame), mediaTime: frame / 50 }));
  expect(recordOf(frames, null)).toMatchObject({ frames: 100, droppedFrames: 0 });
});

test("any frames that are left out are counted, the last ones too", () => {
  fc.assert(
    fc.property(fc.subarray(range(1, 100)), (shown) => {
      const record = recordOf(shown.map((frame, count) => frameAt(frame, count + 1)));
      const longest = Math.max(...[...shown, 100].map((frame, at) => frame - (shown[at - 1] ?? 0)));
      expect(record).toMatchObject({ frames: shown.length + 1, droppedFrames: 99 - shown.length });
      expect(record.longestGapMs).toBeCloseTo(longest * FRAME_MS);
    }),
    { seed: 1 },
  );
});

test("a stall drops no frame, but is a gap at the video's own time", () => {
  const record = recordOf(range(1, 100).map((frame) => frameAt(frame, frame, frame > 50 ? 500 : 0)));
  expect(record).toMatchObject({ droppedFrames: 0, longestGapMs: 520, gaps: [{ t: 1, ms: 520 }] });
  expect(record.framesPerSecond).toBeCloseTo(40);
});

test("frames that pass while the page is hidden are not dropped", () => {
  const clock = new VideoClock(VIDEO, frameAt(0));
  clock.frame(frameAt(10));
  clock.setHidden(true, 200);
  clock.setHidden(false, 1200);
  clock.frame(frameAt(60, 11));
  expect(clock.record(1300)).toMatchObject({
    frames: 12,
    droppedFrames: 0,
    longestGapMs: FRAME_MS,
    hiddenMs: 1000,
    hiddenSpans: [{ t: 0.2, ms: 1000 }],
    playedSeconds: 1.2,
  });
});
