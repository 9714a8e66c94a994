import type { DrivingOutcomes } from "@/lib/replication/driving/outcomes";
import type { StoredTrial } from "../stored";

/** How far a driven trial's replay has got. Only the first two have outcomes that are used. */
export const REPLAY_STANDINGS = ["agrees", "unchecked", "waiting", "departed", "unreplayed"] as const;
export type ReplayStanding = (typeof REPLAY_STANDINGS)[number];

export const REPLAY_WORDS: Record<ReplayStanding, string> = {
  agrees: "the replay matched every checksum from the browser",
  unchecked: "it was replayed, and the browser sent no checksums",
  waiting: "it has not been replayed yet",
  departed: "the replay left the browser's path",
  unreplayed: "its inputs are missing or could not be replayed",
};

export function replayStanding({ drive }: Pick<StoredTrial, "drive">): ReplayStanding {
  if (drive && !drive.isReplayed) return "waiting";
  if (!drive?.outcomes) return "unreplayed";
  if (drive.departsAt !== null) return "departed";
  return drive.hasChecksums ? "agrees" : "unchecked";
}

export function usedOutcomes({ drive }: Pick<StoredTrial, "drive">): DrivingOutcomes | null {
  return drive?.departsAt === null ? drive.outcomes : null;
}
