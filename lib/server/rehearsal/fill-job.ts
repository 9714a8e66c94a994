import { inChunks, itemAt } from "@/lib/arrays";
import { randomStream } from "@/lib/maths/random";
import { flagAnswer } from "@/lib/methods/flags";
import { planSession } from "@/lib/methods/plan";
import { offeredLanguages } from "@/lib/protocol/languages/tags";
import { type PlannedTrial, subjectOf } from "@/lib/protocol/trial";
import { steadyQuality } from "@/lib/rehearsal/feedback";
import { drawRater } from "@/lib/rehearsal/rater";
import type { SimulatedSession } from "@/lib/rehearsal/session";
import { simulateSession } from "@/lib/rehearsal/session";
import { fillSchema } from "@/lib/rehearsal/settings";
import type { Transaction } from "../database/json";
import { asJson } from "../database/json";
import { storeInputs, storeReplay } from "../driving/store";
import type { SimulatedFill } from "../generated/client";
import { bakeVersion } from "../jobs/bake-version";
import { secondsFor, withTiming } from "../jobs/timings";
import type { Turn, TurnEnd } from "../jobs/turn";
import { factsOf } from "../protocols/stored";
import { clipsOfVersion } from "../results/version-clips";
import { database, runtime } from "../runtime";
import { storeClearance } from "../sessions/clearance";
import { createSession } from "../sessions/join";
import { nextPlace } from "../sessions/places";
import { lockStudy } from "../studies/study";
import type { FrozenVersion } from "../studies/versions";
import { frozenVersionNumbered } from "../studies/versions";
import { driveAsRater, type SimulatedDrives } from "./simulated-drives";

/** Prisma prepares an insert on the requests' thread. */
const TRIALS_PER_INSERT = 50;

type DrivenSession = SimulatedSession & { drives: SimulatedDrives };

/** It is dated as though it had taken the usual time and just ended, so no trial is too fast. */
async function storeSession(
  transaction: Transaction,
  { studyId, version, language }: { studyId: string; version: FrozenVersion; language: string },
  { plan, trials, device, answersBefore, answersAfter, clearance, drives }: DrivenSession,
): Promise<void> {
  const sessionId = await createSession(transaction, { studyId, version, stage: "simulated" }, { language });
  const lengthMs = 60_000 * factsOf(version.protocol).minutes;
  const start = Date.now() - lengthMs;
  const dateAt = (share: number): Date => new Date(start + share * lengthMs);
  const rows = trials.map((answer, index) => ({
    sessionId,
    index,
    ratings: answer.ratings,
    continuous: answer.continuous,
    playback: asJson(answer.playback),
    earlierViewings: [],
    instructedAnswer: answer.instructedAnswer,
    flags: flagAnswer(version.protocol, itemAt(plan, index), { ...answer, ...drives.get(index)?.answer }),
    storedAt: dateAt((index + 1) / trials.length),
  }));
  for (const data of inChunks(rows, TRIALS_PER_INSERT)) await transaction.trial.createMany({ data });
  for (const [index, { answer, replay }] of drives) {
    await storeInputs(transaction, { sessionId, index, studyId }, answer);
    await storeReplay(transaction, { sessionId, index }, replay);
  }
  await storeClearance(transaction, sessionId, clearance);
  const dates = { createdAt: dateAt(0), completedAt: dateAt(1) };
  await transaction.session.updateMany({
    where: { id: sessionId },
    data: { plan: asJson(plan), device, answersBefore, answersAfter, completionCode: "SIMULATED", ...dates },
  });
}

/** Gives the function that simulates the holder of a place. It reads each clip's run once, when first needed. */
async function raterOf(version: FrozenVersion, fill: SimulatedFill, signal: AbortSignal) {
  const { id: versionId, protocol, secondsOf } = version;
  const settings = fillSchema.parse(fill.settings);
  const clips = await clipsOfVersion(versionId, factsOf(protocol).clipCount);
  const { model, qualities } = await runtime().compute("fitRaters", { protocol, clips, given: settings.model });
  const moments = new Map<string, number[]>();
  const viewing = { protocol, secondsOf, moments, qualities };
  return async (place: number, plan: PlannedTrial[]): Promise<DrivenSession> => {
    for (const { slot } of protocol.continuous === "off" ? [] : plan.map(subjectOf)) {
      if (moments.has(slot)) continue;
      const where = { versionId_slot: { versionId, slot } };
      const { run } = await database().versionClip.findUniqueOrThrow({ where, select: { run: true } });
      if (run.length === 0) moments.set(slot, steadyQuality(qualities.get(slot) ?? 1, secondsOf(slot)));
      else moments.set(slot, await runtime().compute("clipMoments", { run, model }));
    }
    const [seed, name] = [settings.seed, `simulated rater ${place}`];
    const rater = drawRater(model, randomStream(seed, name));
    return {
      ...simulateSession(viewing, plan, rater),
      drives: await driveAsRater(versionId, plan, rater, { seed, name, signal }),
    };
  };
}

/** Bakes the fill's version if need be, then adds its sessions. Each is stored whole and counted in one transaction. */
export async function continueFill(turn: Turn): Promise<TurnEnd> {
  const { studyId, notes } = turn;
  const fill = await database().simulatedFill.findFirst({ where: { studyId, error: null } });
  if (!fill) return "done";
  const baked = await bakeVersion(turn, fill.version);
  if (typeof baked === "object") {
    await database().simulatedFill.updateMany({ where: { id: fill.id }, data: { error: baked.problem } });
    return "done";
  }
  if (baked !== "done") return baked;
  const { participants } = fillSchema.parse(fill.settings);
  const version = await frozenVersionNumbered(studyId, fill.version);
  const simulate = await raterOf(version, fill, turn.signal);
  let { made } = fill;
  do {
    const began = performance.now();
    const place = await nextPlace(database(), version.id, "simulated");
    const plan = planSession(version.protocol, place);
    const session = await simulate(place, plan);
    // Simulated raters take the languages in turn, so that a split by language can be tried.
    const languages = offeredLanguages(version.protocol);
    const language = itemAt(languages, place % languages.length);
    const isOver = await database().$transaction(async (transaction) => {
      await lockStudy(transaction, studyId);
      // Another worker, or a participant, may have taken the place meanwhile.
      if ((await nextPlace(transaction, version.id, "simulated")) !== place) return false;
      const where = { id: fill.id };
      const [counted] = await transaction.simulatedFill.updateManyAndReturn({
        where,
        data: { made: { increment: 1 } },
      });
      if (!counted) return true;
      made = counted.made;
      await storeSession(transaction, { studyId, version, language }, session);
      if (counted.made === participants) await transaction.simulatedFill.delete({ where });
      return counted.made === participants;
    });
    if (isOver) return "done";
    notes.timings = withTiming(notes.timings, "session", 1, (performance.now() - began) / 1000);
    turn.estimate = {
      secondsLeft: secondsFor(notes.timings, new Map([["session", participants - made]])),
      runSeconds: 0,
    };
  } while (!turn.isOver());
  return "unfinished";
}

export async function giveUpFill(studyId: string, error: string): Promise<void> {
  await database().simulatedFill.updateMany({ where: { studyId }, data: { error } });
}
