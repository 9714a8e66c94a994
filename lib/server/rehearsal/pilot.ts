import type { Protocol } from "@/lib/protocol/schema";
import type { PilotOutcome } from "@/lib/rehearsal/stored-pilot";
import type { SessionPage } from "@/lib/results/session-page";
import { readPage } from "../results/pages";
import { exclusionsOf } from "../results/results";
import { type Snapshot, takeSnapshot } from "../results/snapshot";
import { runtime } from "../runtime";

/** A version outside the pilot's results can still have asked one of the draft's questions, and is screened by itself. */
async function leftOutByRules(snapshot: Snapshot): Promise<Set<string>> {
  const { studyId, stage, others } = snapshot;
  const leftOut = new Set((await exclusionsOf(snapshot)).keys());
  for (const version of others.numbers)
    for (const participant of (await exclusionsOf(await takeSnapshot(studyId, { stage, version }))).keys())
      leftOut.add(participant);
  return leftOut;
}

/** What the pilot stage says of each of the draft's scales, or null if it has no sessions. */
export async function readPilot(studyId: string, draft: Protocol): Promise<Record<string, PilotOutcome> | null> {
  const snapshot = await takeSnapshot(studyId, { stage: "pilot" });
  const { everyPage, selected: versions, analysis } = snapshot;
  if (everyPage.length === 0) return null;
  const pages: SessionPage[] = [];
  for (const { ids } of everyPage) pages.push(await readPage(ids));
  const byRule = await leftOutByRules(snapshot);
  return runtime().compute("fitPilotToDraft", { draft, versions, pages, analysis, byRule });
}
