import { type CompactPage, Trial, trialsOn } from "@/lib/results/compact";
import { type CommonAnswers, withoutExactTimes, withoutRareAnswers } from "@/lib/results/disclosure";
import { unpackDrives } from "@/lib/results/driving/packed";
import { EXPORT_TABLES, type ExportName } from "@/lib/results/export-tables";
import { versionOf } from "@/lib/results/records";
import { type SessionPage, sessionsOn } from "@/lib/results/session-page";
import type { StoredSession, StoredTrial, StoredVersion } from "@/lib/results/stored";
import { type Deflated, deflated } from "./deflated";
import { type PackedPage, unpackPage } from "./packed-page";

export interface ExportRequest {
  name: ExportName;
  versions: StoredVersion[];
  page: SessionPage;
  /** The versions that the results are of. Left out, all. */
  analysed?: number[];
  /** The versions that have ratings which the results leave out. */
  otherVersions: number[];
  /** Why the rules leave people out, by participant. */
  byRule: ReadonlyMap<string, string>;
  /** The names of the columns to write. Left out, all. */
  columns?: string[];
  /** Gives only the day of each time. */
  daysOnly?: boolean;
  /** Given, other answers to these questions are left empty. */
  common?: CommonAnswers;
  /** For publication: the page as the results saw it. Later trials are not written, nor withdrawn sessions. */
  asOf?: PackedPage;
}

function asSeen(sessions: StoredSession[], page: CompactPage): StoredSession[] {
  const seen = new Map(page.sessions.map(({ participant }) => [participant, new Set<number>()]));
  for (const { session, index } of trialsOn([page])) seen.get(session.participant)?.add(index);
  const waiting = new Set(
    unpackDrives(page.drives).flatMap(({ place, standing }) => {
      const { session, index } = new Trial(page, place);
      return standing === "waiting" ? `${session.participant} ${index}` : [];
    }),
  );
  const asThen = (participant: string, trial: StoredTrial): StoredTrial =>
    trial.drive && waiting.has(`${participant} ${trial.index}`)
      ? { ...trial, drive: { ...trial.drive, isReplayed: false, outcomes: null } }
      : trial;
  const excluded = new Set(page.sessions.filter((each) => each.excluded).map(({ participant }) => participant));
  return sessions
    .filter(({ withdrawnAt }) => withdrawnAt === null)
    .map((session) => ({
      ...session,
      exclusionReason: excluded.has(session.participant) ? (session.exclusionReason ?? "") : null,
      trials: session.trials
        .filter(({ index }) => seen.get(session.participant)?.has(index))
        .map((trial) => asThen(session.participant, trial)),
    }));
}

/** Each session's lines. */
function* linesOf(request: ExportRequest): Generator<string> {
  const { name, versions, page, otherVersions, byRule, columns, asOf, daysOnly, common } = request;
  const stored = sessionsOn(page);
  const reasonOf = ({ exclusionReason, version, participant }: StoredSession) =>
    exclusionReason ??
    byRule.get(participant) ??
    (otherVersions.includes(version) ? "Its version is not pooled with those analysed." : null);
  const table = EXPORT_TABLES[name](
    versions,
    versions.filter(({ number }) => request.analysed?.includes(number) ?? true),
  );
  const write = table.writer(columns);
  for (const session of asOf ? asSeen(stored, unpackPage(asOf)) : stored) {
    const dated = daysOnly ? withoutExactTimes(session) : session;
    yield write({
      ...(common ? withoutRareAnswers(dated, versionOf(versions, session).protocol, common) : dated),
      exclusionReason: reasonOf(session),
    });
  }
}

export function exportPage(request: ExportRequest): Uint8Array {
  return new TextEncoder().encode([...linesOf(request)].join(""));
}

/** Text that is dropped this soon costs the garbage collector next to nothing. */
const PIECE_CHARACTERS = 200_000;

export function deflatedPage(request: ExportRequest): Deflated[] {
  const pieces: Deflated[] = [];
  let text = "";
  for (const lines of linesOf(request)) {
    text += lines;
    if (text.length < PIECE_CHARACTERS) continue;
    pieces.push(deflated(text));
    text = "";
  }
  return [...pieces, deflated(text)];
}
