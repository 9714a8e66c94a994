import { randomUUID } from "node:crypto";
import { client } from "./client";

export const PLAYBACK = { frames: 60, droppedFrames: 0, longestGapMs: 17, hiddenMs: 0 };

export function shortRecipe(threshold = undefined, seconds = 1) {
  return {
    seconds,
    drive: { kind: "circle", radius: 50, speed: 30 },
    ...(threshold && { sender: { kind: "spatial", threshold }, network: { latencyMs: 200 } }),
  };
}

/** One-second clips, and a frame-rate gate that software rendering passes. */
export function shortProtocol(changes = {}, levels = [1, 2]) {
  return {
    conditions: levels.map((level) => ({
      name: `spatial ${level}`,
      family: "spatial",
      level,
      clips: [shortRecipe(level)],
    })),
    device: { minFrameRate: 1 },
    ...changes,
  };
}

export async function openStudy(
  server,
  { protocol = shortProtocol(), preset = undefined, stage = "live", recruitment = undefined } = {},
) {
  const names = { title: "A short study", slug: `study-${randomUUID().slice(0, 8)}` };
  const study = await server.admin.post("/studies", { ...names, ...(preset ? { preset } : { protocol }) });
  if (recruitment) await server.admin.patch(`/studies/${study.id}`, { recruitment });
  await server.admin.post(`/studies/${study.id}/open`, { stage, waitSeconds: 50 });
  return { ...study, path: `/studies/${study.id}` };
}

export function answer(smoothness = 4, accuracy = smoothness, rest = {}) {
  return { ratings: { smoothness, accuracy }, continuous: [{ t: 0.5, level: "ok" }], playback: PLAYBACK, ...rest };
}

export async function join(server, study, body = {}) {
  const session = await client(server.url).post(`/join/${study.slug}`, { consent: true, ...body });
  return { ...session, api: client(server.url, session.token) };
}

/** Answers every trial with `answerOf(trial)`, and finishes. */
export async function finish(session, answerOf = (_trial) => answer()) {
  for (const trial of session.trials) await session.api.put(`/session/trials/${trial.index}`, answerOf(trial));
  return session.api.post("/session/complete");
}

/** Short drives behind a replica. The last condition is only watched. */
export function drivingProtocol(changes = {}, seconds = 2) {
  const clip = (more) => ({ scenario: "driving", seconds, gap: 40, ...more });
  return {
    method: "drive",
    view: { camera: { kind: "chase", distance: 11, height: 5 } },
    conditions: [
      { name: "spatial 1", clips: [clip({ sender: { kind: "spatial", threshold: 1 } })] },
      { name: "late", clips: [clip({ controlDelayMs: 100 })] },
      { name: "watched", clips: [clip({ seat: "passenger" })] },
    ],
    scales: [{ kind: "labels", id: "feel", name: "Feel", question: "How was it?", labels: ["Bad", "Fair", "Good"] }],
    continuous: "off",
    device: { minFrameRate: 1 },
    ...changes,
  };
}

/** Full throttle throughout, where the trial is driven. */
export function drivenAnswer({ driving }, rest = {}) {
  return { ratings: { feel: 2 }, playback: PLAYBACK, ...(driving && { inputs: [[0, 0, 1, 0]], ...rest }) };
}
