import type { Analysis } from "@/lib/analysis/types";
import { counted } from "@/lib/analysis/wording";
import type { TrialFlag } from "@/lib/protocol/flags";
import type { Stage } from "@/lib/protocol/stage";
import { rulesOf } from "./analysis-plan/applied";
import { settingFor } from "./analysis-plan/plan";
import type { SessionFacts, Trial } from "./compact";
import { versionOf } from "./records";
import type { StoredVersion } from "./stored";
import type { ConditionExclusions, ExclusionRule, FlaggedRater, RaterFlag } from "./types";

const MOST_BADLY_PLAYED_SHARE = 0.1;

/** Each completes "Participants were left out if". */
export const RULE_WORDS: Record<ExclusionRule, string> = {
  bt500: "the screening of ITU-R BT.500 rejected them",
  correlation:
    "their correlation with the panel was at most 0.7 and a standard deviation below the mean, or their ratings never varied",
  inconsistency: "their inconsistency was over 1.6 times the median",
  attention: "they failed an attention check",
  playback: `over ${MOST_BADLY_PLAYED_SHARE * 100}% of their trials were hidden, replayed or stuttered`,
  "too-fast": "an answer arrived sooner than the clips could have played",
};

export function ruleWords(rules: readonly ExclusionRule[]): string {
  return [...new Set(rules)].map((rule) => RULE_WORDS[rule]).join("; or if ");
}

function sessionFlags({ flags, trials }: SessionFacts, stage: Stage): RaterFlag[] {
  const count = (...wanted: TrialFlag[]) => flags.filter((own) => own.some((flag) => wanted.includes(flag))).length;
  const failed = count("attention");
  const badlyPlayed = count("hidden", "replayed", "stutter");
  // Simulated raters watch nothing, so they are always too fast.
  const early = stage === "simulated" ? 0 : count("too-fast");
  const found: [ExclusionRule, boolean, string][] = [
    ["attention", failed > 0, `Failed ${counted(failed, "attention check")}.`],
    [
      "playback",
      badlyPlayed / trials > MOST_BADLY_PLAYED_SHARE,
      `${badlyPlayed} of ${counted(trials, "trial")} had a clip that was hidden, replayed or stuttered.`,
    ],
    ["too-fast", early > 0, `${counted(early, "answer")} arrived sooner than the clips could have played.`],
  ];
  return found.flatMap(([rule, raised, reason]) => (raised ? { rule, scale: null, reason } : []));
}

/**
 * Screening runs once, on everybody whom no researcher excluded. A flag on any scale counts, so that all
 * scales rest on the same people, and each session is held to the analysis plan's rules, or else its own version's.
 */
export function flagRaters(
  sessions: readonly SessionFacts[],
  everybody: Readonly<Record<string, Pick<Analysis, "participants">>>,
  { versions, stage }: { versions: readonly StoredVersion[]; stage: Stage },
): FlaggedRater[] {
  return sessions.flatMap((session) => {
    const { participant, excluded } = session;
    if (excluded) return [];
    const onScales = Object.entries(everybody).flatMap(([scale, { participants }]) => {
      const { flags = [], reasons = [] } = participants[participant] ?? {};
      return flags.map((rule, index) => ({ rule, scale, reason: reasons[index] ?? "" }));
    });
    const flags = [...onScales, ...sessionFlags(session, stage)];
    if (flags.length === 0) return [];
    const version = versionOf(versions, session);
    const met = [...new Set(rulesOf(version))].filter((rule) => flags.some((flag) => flag.rule === rule));
    const isKept = met.length > 0 && settingFor(version.analysis?.keep, participant);
    return isKept ? { participant, flags, excludedBy: [], keptDespite: met } : { participant, flags, excludedBy: met };
  });
}

export function exclusionsByCondition(
  stimuli: readonly string[],
  trials: Iterable<Trial>,
  byRule: ReadonlySet<string>,
): ConditionExclusions[] {
  const raters = new Map<string | null, SessionFacts[]>(stimuli.map((stimulus) => [stimulus, []]));
  // A session's trials are neighbours.
  const add = (own: SessionFacts[] | undefined, session: SessionFacts) => own?.at(-1) === session || own?.push(session);
  for (const { session, subject } of trials) {
    add(raters.get(subject.stimulus), session);
    if (subject.otherStimulus !== null) add(raters.get(subject.otherStimulus), session);
  }
  return stimuli.map((stimulus) => {
    const own = raters.get(stimulus) ?? [];
    const byResearcher = own.filter(({ excluded }) => excluded).length;
    const ruledOut = own.filter(({ participant }) => byRule.has(participant)).length;
    return { stimulus, rated: own.length, byResearcher, byRule: ruledOut, kept: own.length - byResearcher - ruledOut };
  });
}

/** Why the rules leave people out, by participant. */
export function ruleExclusions(flagged: readonly FlaggedRater[]): Map<string, string> {
  const excluded = flagged.filter(({ excludedBy }) => excludedBy.length > 0);
  return new Map(excluded.map(({ participant, excludedBy }) => [participant, `By rule: ${excludedBy.join(", ")}.`]));
}
