import { groupBy } from "@/lib/arrays";
import { screenOutPlace } from "@/lib/protocol/clearance";
import { groupAt } from "@/lib/protocol/groups";
import type { StoredVersion } from "./stored";
import type { AnswerCounts } from "./types";

// Results are filtered and split by the assigned group just as by an answer to a question, under this name.
export const GROUP_COLUMN = "group";

/** Someone who was turned away before the instructions met nothing of a group's, and is in none. */
export function groupOf(
  { protocol }: Pick<StoredVersion, "protocol">,
  { place, screenedOut }: { place: number; screenedOut?: string | null },
): string | undefined {
  return screenedOut && screenOutPlace(screenedOut) === "eligibility" ? undefined : groupAt(protocol, place)?.name;
}

export function groupNames(versions: readonly StoredVersion[]): string[] {
  return [...new Set(versions.toReversed().flatMap(({ protocol }) => protocol.groups?.map(({ name }) => name) ?? []))];
}

/** Nothing, unless some version has groups. */
export function countGroups(
  versions: readonly StoredVersion[],
  sessions: readonly { answers: Record<string, string> }[],
): AnswerCounts[] {
  const names = groupNames(versions);
  if (names.length === 0) return [];
  const members = groupBy(sessions, ({ answers }) => answers[GROUP_COLUMN]);
  const answers = names.map((answer) => ({ answer, count: members.get(answer)?.length ?? 0 }));
  return [{ column: GROUP_COLUMN, label: "Assigned group", answers }];
}

/** Where groups share a condition under different instructions, its pooled score mixes them. */
export function poolingNote(versions: readonly StoredVersion[]): string | false {
  const differ = versions.some(
    ({ protocol }) => new Set(protocol.groups?.map(({ instructions }) => instructions)).size > 1,
  );
  return (
    differ &&
    "The groups read different instructions, and a condition that several of them saw is pooled here. Groups shows each on its own."
  );
}
