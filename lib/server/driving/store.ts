import type { DriveAnswer } from "@/lib/replication/driving/inputs";
import type { StoredReplay } from "../compute/driving";
import type { Transaction } from "../database/json";

export interface TrialKey {
  sessionId: number;
  index: number;
}

/** From then on the trial waits for its replay. */
export async function storeInputs(
  transaction: Transaction,
  { sessionId, index, studyId }: TrialKey & { studyId: string },
  { inputs, driving }: DriveAnswer,
): Promise<void> {
  await transaction.$executeRaw`
    INSERT INTO "DrivenTrial" ("sessionId", index, "studyId", inputs, record)
    VALUES (${sessionId}, ${index}, ${studyId}, ${JSON.stringify(inputs)}::json, ${JSON.stringify(driving)}::jsonb)`;
}

/** The first replay stands. Null is one that could not be made. */
export async function storeReplay(
  transaction: Transaction,
  { sessionId, index }: TrialKey,
  replay: StoredReplay | null,
): Promise<void> {
  // Results know by the session's row that it has changed. It is also what an erasure locks first.
  await transaction.$executeRaw`UPDATE "Session" SET place = place WHERE id = ${sessionId}`;
  const { count } = await transaction.drivenTrial.updateMany({
    where: { sessionId, index, replayedAt: null },
    data: { replayedAt: new Date(), ...replay },
  });
  const flag = replay === null ? "unreplayed" : replay.departsAt !== null && "departed";
  if (count > 0 && flag)
    await transaction.trial.updateMany({ where: { sessionId, index }, data: { flags: { push: flag } } });
}
