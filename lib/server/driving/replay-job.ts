import { LRUCache } from "lru-cache";
import { type PlannedTrial, subjectOf } from "@/lib/protocol/trial";
import type { BakedClip } from "../compute/driving";
import type { Turn, TurnEnd } from "../jobs/turn";
import { database, runtime } from "../runtime";
import { clipBytes } from "../sessions/clips";
import { storeReplay, type TrialKey } from "./store";

const oldestWaiting = (studyId: string): Promise<TrialKey | null> =>
  database().drivenTrial.findFirst({
    where: { studyId, replayedAt: null },
    select: { sessionId: true, index: true },
    orderBy: [{ sessionId: "asc" }, { index: "asc" }],
  });

/** A study's few clips are replayed on again and again, and reading one holds up saves on the embedded database. */
const recentClips = new LRUCache<string, BakedClip>({
  maxSize: 32 * 2 ** 20,
  sizeCalculation: ({ bytes, run }) => bytes.length + run.length,
  ttl: 60_000,
  ttlAutopurge: true,
});

export async function readBakedClip(versionId: string, slot: string): Promise<BakedClip> {
  const key = `${versionId} ${slot}`;
  const recent = recentClips.get(key);
  if (recent) return recent;
  const where = { versionId_slot: { versionId, slot } };
  const { run } = await database().versionClip.findUniqueOrThrow({ where, select: { run: true } });
  const baked = { bytes: await clipBytes(versionId, slot), run };
  recentClips.set(key, baked);
  return baked;
}

async function replay({ sessionId, index }: TrialKey, signal: AbortSignal): Promise<void> {
  // As text, so that the requests' thread need not parse thousands of inputs.
  const [found] = await database().$queryRaw<{ versionId: string; planned: PlannedTrial; answer: string }[]>`
    SELECT s."versionId", s.plan -> d.index AS planned, json_build_object('inputs', d.inputs, 'driving', d.record)::text AS answer
    FROM "DrivenTrial" d JOIN "Session" s ON s.id = d."sessionId" WHERE d."sessionId" = ${sessionId} AND d.index = ${index}`;
  // Erased meanwhile.
  if (!found?.planned.driving) return;
  const baked = await readBakedClip(found.versionId, subjectOf(found.planned).slot);
  const replayed = await runtime().compute(
    "replayInputs",
    { ...baked, task: found.planned.driving, answer: found.answer },
    { signal },
  );
  await database().$transaction((transaction) => storeReplay(transaction, { sessionId, index }, replayed));
}

/** Replays a study's driven trials, each of which is stored as it is made. */
export async function continueReplays(turn: Turn): Promise<TurnEnd> {
  do {
    const next = await oldestWaiting(turn.studyId);
    if (!next) return "done";
    const began = performance.now();
    await replay(next, turn.signal);
    const runSeconds = (performance.now() - began) / 1000;
    turn.estimate = { secondsLeft: runSeconds, runSeconds };
  } while (!turn.isOver());
  return "unfinished";
}

/** The trial that keeps failing is flagged, so that it does not hold up the rest. Its inputs are kept. */
export async function giveUpReplay(studyId: string): Promise<void> {
  const failing = await oldestWaiting(studyId);
  if (failing) await database().$transaction((transaction) => storeReplay(transaction, failing, null));
}
