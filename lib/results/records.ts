import type { TrackFacts } from "@/lib/analysis/adaptive/tracks";
import { itemAt } from "@/lib/arrays";
import { trackFacts } from "@/lib/methods/adaptive/tracks";
import { ANNOUNCED_NAME, PRACTICE_NAME } from "@/lib/protocol/columns";
import type { Condition } from "@/lib/protocol/schema";
import { type PlannedTrial, sideOf, subjectOf, type TrialKind } from "@/lib/protocol/trial";
import type { StoredClip, StoredSession, StoredTrial, StoredVersion } from "./stored";

/** What a planned trial showed. */
export interface TrialSubject {
  kind: TrialKind;
  stimulus: string;
  family: string | null;
  level: number | null;
  role: Condition["role"] | null;
  /** For a pair, the second condition. */
  otherStimulus: string | null;
  /** In a trial of two clips, where the stimulus came: 1 or 2. */
  side: number | null;
  slot: string;
  clip: StoredClip;
}

export interface TrialRecord extends TrialSubject {
  session: StoredSession;
  version: StoredVersion;
  planned: PlannedTrial;
  trial: StoredTrial;
}

/** In a table of ratings an attention clip has a kind of its own, which keeps it out of scores and screening. */
export type RowKind = TrialKind | "attention";

export function rowKind({ kind, role }: TrialSubject): RowKind {
  return role === "attention-low" || role === "attention-high" ? "attention" : kind;
}

export function clipIn(version: StoredVersion, slot: string): StoredClip {
  const clip = version.clips[slot];
  if (!clip) throw new Error(`Version ${version.number} has no clip ${slot}.`);
  return clip;
}

export function describeTrial(version: StoredVersion, planned: PlannedTrial): TrialSubject {
  const subject = subjectOf(planned);
  const other = planned.shown.find((shown) => shown !== subject)?.condition ?? null;
  const condition = subject.condition === null ? null : itemAt(version.protocol.conditions, subject.condition);
  const name = subject.condition === null ? null : itemAt(version.names, subject.condition);
  return {
    kind: planned.kind,
    stimulus: name?.stimulus ?? (planned.kind === "practice" ? PRACTICE_NAME : ANNOUNCED_NAME),
    family: name?.family ?? null,
    level: condition?.level ?? null,
    role: condition?.role ?? null,
    otherStimulus: other === null ? null : itemAt(version.names, other).stimulus,
    side: sideOf(planned),
    slot: subject.slot,
    clip: clipIn(version, subject.slot),
  };
}

/** Under the names by which its families pool. */
export function trackOf({ version, planned }: TrialRecord): TrackFacts | undefined {
  return planned.track && trackFacts(version.protocol, planned.track, (index) => itemAt(version.names, index).family);
}

export function versionOf(versions: readonly StoredVersion[], session: Pick<StoredSession, "version">): StoredVersion {
  const version = versions.find(({ number }) => number === session.version);
  if (!version) throw new Error(`Version ${session.version} was not loaded.`);
  return version;
}

/** Each stored trial of a session, joined to what it showed. */
export function trialRecords(versions: readonly StoredVersion[], session: StoredSession): TrialRecord[] {
  const version = versionOf(versions, session);
  return session.trials.map((trial) => {
    const planned = itemAt(session.plan, trial.index);
    const { kind, stimulus, family, level, role, otherStimulus, side, slot, clip } = describeTrial(version, planned);
    // A spread here would be a fifth of the time that an export takes.
    return { kind, stimulus, family, level, role, otherStimulus, side, slot, clip, session, version, planned, trial };
  });
}
