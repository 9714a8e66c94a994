import { decideTrial, dueTrial } from "@/lib/methods/adaptive/next-trial";
import type { TrialAnswer } from "@/lib/protocol/answer";
import type { PlannedTrial } from "@/lib/protocol/trial";
import { conflict } from "../http/errors";
import { database } from "../runtime";
import { frozenVersion } from "../studies/versions";
import { type ActiveSession, refuseIfEnded, trialAt, unknownSession } from "./session";

interface Progress {
  plan: PlannedTrial[];
  given: [index: number, ratings: TrialAnswer["ratings"]][] | null;
}

/**
 * Writes out the pending trial whose turn has come, if any has, and gives the plan as it then stands. Stored answers
 * never change, so any process may do this at any time, and after a crash the next request does.
 */
export async function decideDueTrial({ id, place, versionId }: ActiveSession): Promise<PlannedTrial[]> {
  const [progress] = await database().$queryRaw<Progress[]>`
    SELECT plan, (SELECT json_agg(json_build_array(index, ratings)) FROM "Trial" WHERE "sessionId" = s.id) AS given
    FROM "Session" s WHERE id = ${id} AND place = ${place}`;
  if (!progress) throw unknownSession();
  const { plan } = progress;
  const given = new Map(progress.given);
  const index = dueTrial(plan, given);
  if (index === null) return plan;
  const trial = decideTrial((await frozenVersion(versionId)).protocol, plan, index, given);
  // Where another process got there first, its choice stands, even if it runs another release.
  const [written] = await database().$queryRaw<Pick<Progress, "plan">[]>`
    UPDATE "Session" SET plan = CASE WHEN plan->${index}::integer->>'pending' IS NULL THEN plan
      ELSE jsonb_set(plan, ARRAY[${String(index)}::text], ${JSON.stringify(trial)}::jsonb) END
    WHERE id = ${id} AND place = ${place} RETURNING plan`;
  if (!written) throw unknownSession();
  return written.plan;
}

/** The session's plan, with this trial decided. A remembered plan may be behind, but what it has decided holds. */
export async function planThrough(session: ActiveSession, indexText: string): Promise<PlannedTrial[]> {
  if (!trialAt(session.plan, indexText).trial.pending) return session.plan;
  const plan = await decideDueTrial(session);
  const { index, trial } = trialAt(plan, indexText);
  if (!trial.pending) return plan;
  await refuseIfEnded(session);
  throw conflict("out-of-turn", `Trial ${index} is not chosen until the trial before it has been stored.`);
}
