import { itemAt } from "@/lib/arrays";
import type { Pose } from "@/lib/clip/clip";
import { mixPoses } from "../state";
import { defineBlender, duration, type Message, shareEachStep } from "./blender";

function insertInOrder(buffer: Message[], message: Message): void {
  let [low, high] = [0, buffer.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (itemAt(buffer, middle).sentAt < message.sentAt) low = middle + 1;
    else high = middle;
  }
  if (low === buffer.length) buffer.push(message);
  else buffer.splice(low, 0, message);
}

export const interpolation = defineBlender({
  kind: "interpolation",
  description: "Shows the past, between the two packets on either side of it. It predicts only when it runs out.",
  source: "Snapshot interpolation, as in Source and Mirror",
  parameters: {
    delayMs: duration("Delay", "How far it stays behind the newest packet that it could expect.", 100, 5000),
    extrapolateMs: duration(
      "Longest extrapolation",
      "With no later packet, it predicts this long and stops.",
      250,
      60_000,
    ),
    smoothingMs: duration("Smoothing", "The time constant of a further linear blend. 0 is off.", 0),
  },
  create({ delayMs, extrapolateMs, smoothingMs }, { latencySeconds, stepSeconds }) {
    const share = shareEachStep(smoothingMs, stepSeconds);
    // In the order sent. Only the first can be older than the time shown.
    const buffer: Message[] = [];
    let smoothed: Pose | null = null;

    function poseAt(time: number): Pose {
      while (buffer.length > 1 && itemAt(buffer, 1).sentAt <= time) buffer.shift();
      const older = itemAt(buffer, 0);
      const newer = buffer[1];
      const age = time - older.sentAt;
      if (!newer || age < 0) return older.forecast(Math.min(age, extrapolateMs / 1000));
      return mixPoses(older.state, newer.state, age / (newer.sentAt - older.sentAt));
    }

    return ({ time, arrivals }) => {
      const shownTime = time - latencySeconds - delayMs / 1000;
      const without = arrivals.length > 0 && buffer.length > 0 ? poseAt(shownTime) : null;
      for (const message of arrivals) insertInOrder(buffer, message);
      const pose = poseAt(shownTime);
      if (share === 1) return { pose, snappedFrom: without };
      smoothed = mixPoses(smoothed ?? pose, pose, share);
      return { pose: smoothed, snappedFrom: null };
    };
  },
});
