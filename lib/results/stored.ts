import { listClips } from "@/lib/methods/plan";
import type { ContinuousChange, EarlierViewing, Playback } from "@/lib/protocol/answer";
import type { ClearanceRecord } from "@/lib/protocol/clearance";
import type { TrialFlag } from "@/lib/protocol/flags";
import type { Answers } from "@/lib/protocol/questions";
import type { Protocol } from "@/lib/protocol/schema";
import type { Device } from "@/lib/protocol/session-state";
import type { Stage } from "@/lib/protocol/stage";
import type { StimulusName } from "@/lib/protocol/stimuli";
import type { PlannedTrial } from "@/lib/protocol/trial";
import type { DriveRecord } from "@/lib/replication/driving/inputs";
import type { DrivingOutcomes } from "@/lib/replication/driving/outcomes";
import type { Measures } from "@/lib/replication/measures/measures";
import type { AnalysisPlan } from "./analysis-plan/plan";

// What a study has stored, as plain data: all results and exports are computed from these.

export interface StoredClip {
  hash: string;
  seconds: number;
  measures: Measures;
  /** Over many seeds and start points; only for a clip in a family. */
  typical: Measures | null;
}

export interface StoredVersion {
  number: number;
  hash: string;
  protocol: Protocol;
  /** For each condition, the names under which it pools with other versions' conditions. */
  names: StimulusName[];
  /** By slot. */
  clips: Record<string, StoredClip>;
  /** The study's analysis plan, which is the same for all its versions and comes before their own. */
  analysis?: AnalysisPlan;
}

/** A version that is still being opened, or that failed to open, lacks clips and has no sessions. */
export function isBaked({ protocol, clips }: StoredVersion): boolean {
  return listClips(protocol).every(({ slot }) => slot in clips);
}

interface StoredDrive {
  record: Omit<DriveRecord, "checksums">;
  hasChecksums: boolean;
  isReplayed: boolean;
  outcomes: DrivingOutcomes | null;
  /** The second by which the replay had left the browser's checksums. */
  departsAt: number | null;
}

export interface StoredTrial {
  index: number;
  ratings: Record<string, number>;
  continuous: ContinuousChange[];
  playback: Playback;
  earlierViewings: EarlierViewing[];
  comment: string | null;
  flags: TrialFlag[];
  storedAt: string;
  /** Only for a trial that came with inputs. */
  drive?: StoredDrive | null;
}

export type Payment = "undecided" | "approved" | "paid" | "refused";

export interface StoredSession extends ClearanceRecord {
  participant: string;
  externalId: string | null;
  version: number;
  stage: Stage;
  place: number;
  /** Null for one from before a study could offer several, which had its protocol's. */
  language: string | null;
  plan: PlannedTrial[];
  device: Device | null;
  answersBefore: Answers | null;
  answersAfter: Answers | null;
  completionCode: string | null;
  exclusionReason: string | null;
  payment: Payment;
  paymentReason: string | null;
  createdAt: string;
  completedAt: string | null;
  withdrawnAt: string | null;
  /** A withdrawn session has no trials and no answers here. */
  trials: StoredTrial[];
}

export type SessionStatus = "withdrawn" | "screened-out" | "finished" | "unfinished";

export function sessionStatus({
  withdrawnAt,
  completedAt,
  screenedOut,
}: {
  withdrawnAt: unknown;
  completedAt: unknown;
  screenedOut: unknown;
}): SessionStatus {
  if (withdrawnAt) return "withdrawn";
  if (screenedOut) return "screened-out";
  return completedAt ? "finished" : "unfinished";
}
