import { itemAt } from "@/lib/arrays";
import { isInputError } from "@/lib/input-error";
import { methodOf } from "@/lib/methods";
import type { Response } from "@/lib/methods/analysis";
import type { Protocol } from "@/lib/protocol/schema";
import type { StimulusName } from "@/lib/protocol/stimuli";
import type { AnalysisPlan } from "@/lib/results/analysis-plan/plan";
import { isSameScale, pooledNames, poolKeys } from "@/lib/results/analysis-plan/pooling";
import { type TrialRecord, trackOf, trialRecords } from "@/lib/results/records";
import { type SessionPage, sessionsOn } from "@/lib/results/session-page";
import type { StoredVersion } from "@/lib/results/stored";
import { fitPilot, type Pilot } from "./pilot";

/** A scale's pilot, or why it cannot be used. */
export type PilotOutcome = { pilot: Pilot } | { problem: string };

interface StoredPilot {
  draft: Protocol;
  versions: StoredVersion[];
  pages: SessionPage[];
  analysis?: AnalysisPlan;
  /** The participants whom the rules leave out. */
  byRule?: ReadonlySet<string>;
}

/** Gives a stored name as the draft has it, if the two would pool. Any other is set apart from the draft's names. */
function draftNames(draft: Protocol, pooled: readonly StimulusName[]) {
  const renamer = (stored: "stimulus" | "family", own: "name" | "family") => {
    const names = new Map(pooled.map((each, index) => [each[stored], itemAt(draft.conditions, index)[own]]));
    return (name: string): string => names.get(name) ?? `${name}\n(not in the draft)`;
  };
  return { stimulus: renamer("stimulus", "name"), family: renamer("family", "family") };
}

/** For each of the draft's scales, by id. Only versions that asked the same question in the same way, or that pool with one, count. */
export function fitStoredPilot(stored: StoredPilot): Record<string, PilotOutcome> {
  const { draft, pages, analysis = {}, byRule } = stored;
  const number = stored.versions.length + 1;
  const all = [...stored.versions, { number, protocol: draft }];
  const [names, keys] = [pooledNames(all, analysis), poolKeys(all, analysis)];
  // Named afresh, since the draft's names must be given in the same turn as theirs.
  const versions = stored.versions.map((version) => ({ ...version, names: names.get(version.number) ?? [] }));
  const rename = draftNames(draft, names.get(number) ?? []);
  const records = pages
    .flatMap(sessionsOn)
    .filter(
      ({ exclusionReason, participant, version }) =>
        exclusionReason === null && !byRule?.has(participant) && !analysis.leaveOut?.includes(version),
    )
    .flatMap((session) => trialRecords(versions, session))
    .filter(({ role }) => role === "test" || role === "hidden-benchmark");
  const outcomes = draft.scales.map((scale): [string, PilotOutcome] => {
    const alike = versions.filter(
      ({ protocol, number: own }) =>
        protocol.method === draft.method &&
        protocol.scales.some((asked) =>
          keys.get(own) === keys.get(number) ? asked.id === scale.id : isSameScale(asked, scale),
        ),
    );
    const asResponse = (record: TrialRecord): Response => ({
      participant: record.session.participant,
      stimulus: rename.stimulus(record.stimulus),
      other: record.otherStimulus === null ? undefined : rename.stimulus(record.otherStimulus),
      family: record.family && rename.family(record.family),
      level: record.level,
      clip: record.clip.hash,
      track: trackOf(record),
      rating: methodOf(draft).analysis.valueFor(record.trial.ratings[scale.id] ?? 0, record.side),
    });
    const responses = records.filter(({ version }) => alike.includes(version)).map(asResponse);
    if (responses.length === 0 && records.length > 0) {
      return [scale.id, { problem: "the pilot used another method or scale" }];
    }
    try {
      return [scale.id, { pilot: fitPilot(draft, scale, responses) }];
    } catch (error) {
      if (!isInputError(error)) throw error;
      return [scale.id, { problem: error.message }];
    }
  });
  return Object.fromEntries(outcomes);
}
