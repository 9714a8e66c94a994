import type { CurrentPlan } from "@/lib/api/studies";
import { groupBy, inChunks } from "@/lib/arrays";
import type { ScreenOutReason } from "@/lib/protocol/clearance";
import type { Stage } from "@/lib/protocol/stage";
import { pooledWithNewest, poolKeys } from "@/lib/results/analysis-plan/pooling";
import type { TrialField } from "@/lib/results/session-page";
import type { StoredVersion } from "@/lib/results/stored";
import { isBaked } from "@/lib/results/stored";
import type { ResultsInput } from "@/lib/results/study-results";
import { FairQueue } from "../compute/fair-queue";
import type { Lane } from "../compute/lanes";
import type { PackedPage } from "../compute/packed-page";
import { inTurn } from "../database/bulk";
import { database, runtime } from "../runtime";
import { sha256 } from "../secrets";
import { readAnalysisPlan } from "../studies/analysis-plan";
import { recalled, remembered } from "./cache";
import { readPage, throughPages } from "./pages";
import type { Selection } from "./read";
import { readVersions } from "./read";

interface Stamp {
  id: number;
  version: number;
  withdrawn: boolean;
  excluded: boolean;
  screenedOut: ScreenOutReason | null;
  hasTrials: boolean;
  /** Postgres's own count of the transaction that last wrote the session's row, which saving a trial does too. */
  written: string;
}

export interface PageOfSessions {
  ids: number[];
  /** Changes whenever one of its sessions does. */
  key: string;
}

/** Which sessions a selection holds at one moment, without their data. */
export interface Snapshot extends Pick<ResultsInput, "stage" | "others">, CurrentPlan {
  studyId: string;
  selected: StoredVersion[];
  everyPage: PageOfSessions[];
  /** The versions that are analysed, and their sessions. None for a study that was never opened. */
  versions: StoredVersion[];
  pages: PageOfSessions[];
  /** The number of sessions with ratings, by version. */
  rated: Map<number, number>;
  /** Names the study, the stage and the versions. */
  subject: string;
  /** Names the data and the analysis plan too. */
  key: string;
}

// Short queries leave the connection free for participants in between.
const STAMPS_PER_QUERY = 500;
const SESSIONS_PER_PAGE = 50;
/** From here on, the memory that an analysis leaves behind matters more than the time to start a thread. */
const LARGE_STUDY_SESSIONS = 5000;

async function readStamps(studyId: string, stage: Stage): Promise<Stamp[]> {
  const stamps: Stamp[] = [];
  for (let more = true; more; ) {
    const rows = await inTurn(
      () => database().$queryRaw<Stamp[]>`
      SELECT s.id, (SELECT number FROM "Version" v WHERE v.id = s."versionId") AS version, s.xmin::text AS written,
        s."withdrawnAt" IS NOT NULL AS withdrawn, s."exclusionReason" IS NOT NULL AS excluded, s."screenedOut",
        (SELECT index FROM "Trial" t WHERE t."sessionId" = s.id ORDER BY index LIMIT 1) IS NOT NULL AS "hasTrials"
      FROM "Session" s WHERE s."studyId" = ${studyId} AND s.stage = ${stage}::"Stage" AND s.id > ${stamps.at(-1)?.id ?? 0}
      ORDER BY s.id LIMIT ${STAMPS_PER_QUERY}`,
    );
    stamps.push(...rows);
    more = rows.length === STAMPS_PER_QUERY;
  }
  return stamps;
}

function inPages(stamps: readonly Stamp[]): PageOfSessions[] {
  return inChunks(stamps, SESSIONS_PER_PAGE).map((own) => ({
    ids: own.map(({ id }) => id),
    key: sha256(own.map(({ id, written }) => `${id} ${written}`).join()),
  }));
}

export async function takeSnapshot(studyId: string, { stage, version }: Selection): Promise<Snapshot> {
  // Sessions first: every version that they name then exists, with all its clips.
  const stamps = (await readStamps(studyId, stage)).filter((stamp) => stamp.version === (version ?? stamp.version));
  const plan = await readAnalysisPlan(studyId);
  const selected = await readVersions(studyId, stage, version, plan.analysis);
  const opened = selected.filter(isBaked);
  const withRatings = stamps.filter(({ hasTrials, withdrawn }) => hasTrials && !withdrawn);
  const rated = new Map(
    [...groupBy(withRatings, (stamp) => stamp.version)].map(([number, own]) => [number, own.length]),
  );
  const versions =
    opened.length > 0 ? pooledWithNewest(opened, rated, poolKeys(selected, plan.analysis), plan.analysis) : [];
  const isAnalysed = (number: number) => versions.some((each) => each.number === number);
  const rest = stamps.filter((stamp) => !isAnalysed(stamp.version));
  const admitted = rest.filter(({ withdrawn, screenedOut }) => !withdrawn && !screenedOut);
  const staying = admitted.filter(({ excluded }) => !excluded);
  const others = {
    withdrawn: rest.filter(({ withdrawn }) => withdrawn).length,
    screenedOut: rest.flatMap(({ withdrawn, screenedOut }) => (withdrawn ? [] : (screenedOut ?? []))),
    byResearcher: admitted.length - staying.length,
    unrated: staying.filter(({ hasTrials }) => !hasTrials).length,
    otherVersions: staying.filter(({ hasTrials }) => hasTrials).length,
    numbers: [...rated.keys()].filter((number) => !isAnalysed(number)),
  };
  const pages = inPages(stamps.filter((stamp) => isAnalysed(stamp.version)));
  const subject = sha256(JSON.stringify([studyId, stage, versions.map(({ number, names }) => [number, names])]));
  const key = sha256(JSON.stringify([subject, plan.analysisRevision, others, pages.map((page) => page.key)]));
  const everyPage = rest.length > 0 ? inPages(stamps) : pages;
  return { studyId, stage, selected, everyPage, versions, pages, others, rated, subject, key, ...plan };
}

/** For a task that goes through all the sessions at once. */
export function laneFor({ pages }: Snapshot): { lane?: Lane } {
  return pages.length * SESSIONS_PER_PAGE > LARGE_STUDY_SESSIONS ? { lane: "largeStudy" } : {};
}

const FIELDS_NEEDED: Record<"whole" | "brief", readonly TrialField[]> = {
  whole: ["ratings", "flags", "drive", "continuous"],
  brief: ["ratings", "flags", "drive"],
};

/** Only a page that has changed is read again, so a study that is being run stays quick to look at. */
export async function compactPages(
  { subject, versions, pages }: Snapshot,
  purpose: keyof typeof FIELDS_NEEDED = "whole",
): Promise<PackedPage[]> {
  // The database is no quicker than one thread, and a second would take memory of its own.
  const oneThread = new FairQueue({ atOnce: 1, atOncePerOwner: 1 });
  const compactPage = ({ ids, key }: PageOfSessions, at: number) =>
    recalled<PackedPage>("page", { key: [subject, "whole", at], stamp: key }) ??
    remembered("page", { key: [subject, purpose, at], stamp: key }, async () => {
      const page = await readPage(ids, FIELDS_NEEDED[purpose]);
      return oneThread.run("", () => runtime().compute("compactPage", { versions, page }));
    });
  const compact: PackedPage[] = [];
  for await (const page of throughPages(pages, compactPage)) compact.push(page);
  return compact;
}
