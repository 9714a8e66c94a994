import stringify from "safe-stable-stringify";
import { InputError } from "@/lib/input-error";
import { flagAnswer } from "@/lib/methods/flags";
import type { TrialAnswer } from "@/lib/protocol/answer";
import { findMisfit } from "@/lib/protocol/answer";
import { clearanceSteps } from "@/lib/protocol/clearance";
import { LEAST_PLAUSIBLE_SHARE } from "@/lib/protocol/flags";
import type { PlannedTrial } from "@/lib/protocol/trial";
import { trialSeconds } from "@/lib/protocol/trial";
import type { Transaction } from "../database/json";
import { storeInputs } from "../driving/store";
import { conflict } from "../http/errors";
import { database } from "../runtime";
import { frozenVersion } from "../studies/versions";
import type { ActiveSession } from "./session";
import { refuseIfEnded, refuseIfNotCleared, trialAt } from "./session";
import { decideDueTrial, planThrough } from "./turns";

async function isStoredAnswer(sessionId: number, index: number, answer: object): Promise<boolean> {
  const stored = await database().trial.findUnique({
    where: { sessionId_index: { sessionId, index } },
    select: {
      ratings: true,
      continuous: true,
      comment: true,
      instructedAnswer: true,
      driven: { select: { inputs: true } },
    },
  });
  const { driven, ...given } = stored ?? {};
  return stringify({ ...given, inputs: driven?.inputs }) === stringify(answer);
}

/** The first answer stands: the primary key sees to that. Sending it again is no fault. */
export async function saveTrial(session: ActiveSession, indexText: string, answer: TrialAnswer): Promise<void> {
  const plan = await planThrough(session, indexText);
  const { index, trial } = trialAt(plan, indexText);
  const { protocol, secondsOf } = await frozenVersion(session.versionId);
  const lengthOf = (trial: PlannedTrial): number => trialSeconds(trial, secondsOf);
  const misfit = findMisfit(answer, protocol, trial, lengthOf(trial));
  if (misfit) throw new InputError(misfit);

  const { ratings, playback, earlierViewings, inputs, driving = {} } = answer;
  const continuous = answer.continuous.toSorted((first, second) => first.t - second.t);
  const comment = answer.comment || null;
  const instructedAnswer = answer.instructedAnswer ?? null;
  const flags = flagAnswer(protocol, trial, answer);
  // Judged from the session's start, not from the trial before, because trials may arrive late and together.
  const earliestSeconds =
    LEAST_PLAUSIBLE_SHARE * plan.slice(0, index + 1).reduce((sum, each) => sum + lengthOf(each), 0);
  const asks = clearanceSteps(protocol);
  // One statement, because this is the request that a crowd makes.
  const insertTrial = (client: Transaction) => client.$executeRaw`
    WITH seen AS (UPDATE "Session" SET "lastSeenAt" = now()
      WHERE id = ${session.id} AND place = ${session.place} AND "withdrawnAt" IS NULL AND "screenedOut" IS NULL
        AND ("answersEligibility" IS NOT NULL OR NOT ${asks.eligibility}::boolean)
        AND (comprehension IS NOT NULL OR NOT ${asks.comprehension}::boolean) RETURNING id, "createdAt")
    INSERT INTO "Trial" ("sessionId", index, ratings, continuous, playback, "earlierViewings", comment, "instructedAnswer", flags)
    SELECT id, ${index}, ${JSON.stringify(ratings)}::json, ${JSON.stringify(continuous)}::json, ${JSON.stringify(playback)}::jsonb,
      ${JSON.stringify(earlierViewings)}::jsonb, ${comment}, ${instructedAnswer}::integer,
      ${flags}::text[] || CASE WHEN now() < "createdAt" + make_interval(secs => ${earliestSeconds}) THEN '{too-fast}' ELSE '{}' END::text[]
    FROM seen ON CONFLICT DO NOTHING`;
  const inserted = inputs
    ? await database().$transaction(async (transaction) => {
        const count = await insertTrial(transaction);
        if (count > 0)
          await storeInputs(
            transaction,
            { sessionId: session.id, index, studyId: session.studyId },
            { inputs, driving },
          );
        return count;
      })
    : await insertTrial(database());
  if (plan[index + 1]?.pending) await decideDueTrial(session);
  if (inserted > 0) return;
  await refuseIfEnded(session);
  await refuseIfNotCleared(session, protocol);
  if (!(await isStoredAnswer(session.id, index, { ratings, continuous, comment, instructedAnswer, inputs })))
    throw conflict("already-answered", `Trial ${index} already has a different answer, and the first one stands.`);
}
