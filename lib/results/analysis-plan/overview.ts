import { listFamilies } from "@/lib/design/families";
import type { IntervalMethod } from "@/lib/maths/bend";
import type { Direction } from "@/lib/maths/curve";
import { methodOf } from "@/lib/methods";
import type { Scale } from "@/lib/protocol/scales";
import { EXCLUSION_RULES, plannedIntervals } from "@/lib/protocol/schema";
import { newestOf } from "../conditions";
import type { StoredVersion } from "../stored";
import type { ExclusionRule } from "../types";
import { familySettings } from "./applied";
import type { AnalysisPatch, AnalysisPlan } from "./plan";
import { poolingObstacle, questionChanges } from "./pooling";

export interface LoggedChange {
  number: number;
  at: string;
  actor: string;
  /** A sentence for each setting. */
  changes: string[];
  /** Null once a later change has altered any of its settings. */
  undo: AnalysisPatch | null;
}

export interface VersionStanding {
  number: number;
  /** Of this stage, with ratings. */
  sessions: number;
  standing: "analysed" | "left-out" | "other-questions";
  /** How the newest analysed version's questions differ from this one's. */
  changes: string[];
  /** Why it cannot be pooled with those analysed. */
  obstacle: string | null;
}

/** What the frozen protocols of one stage planned, beside the study's plan. */
export interface PlanOverview {
  analysis: AnalysisPlan;
  analysisRevision: number;
  /** Null where the versions did not all plan the same. */
  plannedRules: ExclusionRule[] | null;
  /** Whether every version of the study planned those, in whichever stage it ran. */
  plannedThroughout: boolean;
  /** By the newest of the versions analysed. */
  plannedIntervals: IntervalMethod;
  /** Whether every version of the study planned that method. */
  intervalsAgree: boolean;
  families: { name: string; direction: Direction; unit: string }[];
  scales: Scale[];
  /** The one whose scales are analysed. */
  newest: number;
  versions: VersionStanding[];
  /** Oldest first. */
  log: LoggedChange[];
}

interface StageVersions {
  /** Every version of the study. */
  selected: readonly StoredVersion[];
  /** Those analysed. */
  versions: readonly StoredVersion[];
  /** Sessions with ratings, by version. */
  rated: ReadonlyMap<number, number>;
}

function standings({ selected, versions, rated }: StageVersions): VersionStanding[] {
  return selected.flatMap(({ number, protocol, analysis }): VersionStanding[] => {
    const sessions = rated.get(number);
    if (!sessions) return [];
    const isAnalysed = versions.some((each) => each.number === number);
    const standing = isAnalysed ? "analysed" : analysis?.leaveOut?.includes(number) ? "left-out" : "other-questions";
    const obstacle = versions.map((each) => poolingObstacle(protocol, each.protocol)).find(Boolean) ?? null;
    return [{ number, sessions, standing, changes: questionChanges(protocol, newestOf(versions).protocol), obstacle }];
  });
}

export function plannedSettings(
  stage: StageVersions,
): Pick<
  PlanOverview,
  | "plannedRules"
  | "plannedThroughout"
  | "plannedIntervals"
  | "intervalsAgree"
  | "families"
  | "scales"
  | "newest"
  | "versions"
> {
  const { versions } = stage;
  const rulesIn = ({ protocol }: StoredVersion) => EXCLUSION_RULES.filter((rule) => protocol.exclude.includes(rule));
  const agree = (some: readonly StoredVersion[]) => new Set(some.map(rulesIn).map(String)).size === 1;
  const families = versions
    .filter(({ protocol }) => methodOf(protocol).analysis.levels)
    .flatMap(({ protocol }) =>
      listFamilies(protocol).map(({ name }) => ({ name, ...familySettings({ protocol }, name) })),
    );
  const newest = newestOf(versions);
  return {
    plannedRules: agree(versions) ? rulesIn(newest) : null,
    plannedThroughout: agree(stage.selected),
    plannedIntervals: plannedIntervals(newest.protocol),
    intervalsAgree: new Set(stage.selected.map(({ protocol }) => plannedIntervals(protocol))).size === 1,
    families: [...new Map(families.map((family) => [family.name, family])).values()],
    scales: newest.protocol.scales.filter(({ kind }) => kind !== "choice"),
    newest: newest.number,
    versions: standings(stage),
  };
}
