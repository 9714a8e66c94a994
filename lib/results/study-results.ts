import { equivalenceRatios } from "@/lib/analysis/levels/equivalence-ratio";
import { compareWithMeasures } from "@/lib/analysis/measures/with-measures";
import { SCREENING_RULES } from "@/lib/analysis/types";
import { counted } from "@/lib/analysis/wording";
import { groupBy } from "@/lib/arrays";
import { isDriven } from "@/lib/methods/plan";
import { SCREEN_OUT_REASONS, type ScreenOutReason } from "@/lib/protocol/clearance";
import { EXCLUSION_RULES } from "@/lib/protocol/schema";
import type { Stage } from "@/lib/protocol/stage";
import { analyseTrials, MOST_CONDITIONS_COMPARED, screenTrials, summarise } from "./analyse-trials";
import { intervalsOf, readsLevels, rulesOf, scalesOf, targetOn } from "./analysis-plan/applied";
import { departuresOf } from "./analysis-plan/departures";
import { versionList } from "./analysis-plan/words";
import { GROUP_COLUMN, poolingNote } from "./assigned-groups";
import { checkFilter, countAnswers, splitResults } from "./cohorts";
import { type CompactPage, type SessionFacts, trialsOn } from "./compact";
import { conditionsOf, errorTables, familiesOf, newestOf, shownMeasures } from "./conditions";
import { analyseDrives } from "./driving/analyse-drives";
import { drivesOn } from "./driving/drives";
import { exclusionsByCondition, flagRaters } from "./exclusions";
import { sharesOfTime } from "./feedback";
import type { StoredVersion } from "./stored";
import { isTest } from "./subject";
import { hasTimeShares } from "./time-shares";
import type { AnalysedCounts, DriveFacts, FlaggedRater, ResultOptions, ScaleResults, StudyResults } from "./types";

export interface ResultsInput extends ResultOptions {
  stage: Stage;
  /** Comparable with each other, oldest first. */
  versions: StoredVersion[];
  pages: CompactPage[];
  /** The selection's sessions that are not in `pages`, and the versions that they were left out for. */
  others: {
    withdrawn: number;
    byResearcher: number;
    unrated: number;
    otherVersions: number;
    numbers: number[];
    /** The reason of each that was screened out. */
    screenedOut?: ScreenOutReason[];
  };
  /** By family. */
  drives: Map<string, DriveFacts>;
  /** Leaves `continuous` and `screening.withoutRules` empty. They are half the work, and most views show neither. */
  isBrief?: boolean;
}

type Fate = "withdrawn" | ScreenOutReason | "unrated" | "byResearcher" | "byRule" | "filteredOut" | "analysed";

function countSessions(fates: Map<Fate, SessionFacts[]>, others: ResultsInput["others"]): AnalysedCounts {
  const count = (fate: Fate) => fates.get(fate)?.length ?? 0;
  const screenedOut = SCREEN_OUT_REASONS.flatMap((reason): [ScreenOutReason, number][] => {
    const total = count(reason) + (others.screenedOut?.filter((each) => each === reason).length ?? 0);
    return total > 0 ? [[reason, total]] : [];
  });
  const counts = {
    withdrawn: count("withdrawn") + others.withdrawn,
    ...Object.fromEntries(screenedOut),
    otherVersions: others.otherVersions,
    unrated: count("unrated") + others.unrated,
    byResearcher: count("byResearcher") + others.byResearcher,
    byRule: count("byRule"),
    filteredOut: count("filteredOut"),
    analysed: count("analysed"),
  };
  const started = Object.values(counts).reduce((total, each) => total + each);
  return {
    started,
    ...counts,
    unfinished: fates.get("analysed")?.filter(({ status }) => status === "unfinished").length ?? 0,
  };
}

function notesOn(
  { versions, others, question, split }: ResultsInput,
  rules: readonly string[],
  hasRatings: boolean,
): string[] {
  const unused = SCREENING_RULES.filter((rule) => rules.includes(rule));
  const newest = newestOf(versions);
  const chosen = others.numbers.filter((number) => newest.analysis?.leaveOut?.includes(number));
  const unlike = others.numbers.filter((number) => !chosen.includes(number));
  const apart = [
    unlike.length > 0 && `${versionList(unlike)} had another method or other scales than version ${newest.number}`,
    chosen.length > 0 && `${versionList(chosen)} ${chosen.length === 1 ? "is" : "are"} not wanted by the analysis plan`,
  ].filter(Boolean);
  const notes = [
    others.numbers.length > 0 &&
      `${apart.join(", and ").replace(/^v/, "V")}, so these results leave out ${counted(others.otherVersions, "session")}. Choose a version to see it alone, or see the analysis plan.`,
    ...scalesOf(newest).map(({ id, name }) => {
      const without = versions.filter(({ protocol }) => protocol.scales.every((scale) => scale.id !== id));
      return without.length > 0 && `${name} was not asked in ${versionList(without.map(({ number }) => number))}.`;
    }),
    question !== GROUP_COLUMN && split !== GROUP_COLUMN && poolingNote(versions),
    !hasRatings &&
      unused.length > 0 &&
      `These exclusion rules need ratings on a scale, and were not applied: ${unused.join(", ")}.`,
    hasRatings &&
      conditionsOf(versions).length > MOST_CONDITIONS_COMPARED &&
      `Paired differences are left out above ${MOST_CONDITIONS_COMPARED} conditions; "ghostlap analyse --differences" gives them.`,
  ];
  return notes.filter((note) => note !== false);
}

const excludedByHand = ({ excluded }: SessionFacts): boolean => excluded;

/** The same as `studyResults(input).screening.flagged`. */
export function flaggedRaters(input: Pick<ResultsInput, "stage" | "versions" | "pages">): FlaggedRater[] {
  const { versions, pages } = input;
  const sessions = pages.flatMap((page) => page.sessions);
  return flagRaters(sessions, screenTrials(versions, trialsOn(pages), excludedByHand), input);
}

export function studyResults(input: ResultsInput): StudyResults {
  const { stage, versions, pages } = input;
  const newest = newestOf(versions);
  const sessions = pages.flatMap((page) => page.sessions);
  const filter = checkFilter(countAnswers(versions, []), input);

  // Who is left out never depends on the filter. Analysing everybody also screens them, where that analysis is wanted.
  const mayExclude = versions.some((version) => rulesOf(version).length > 0);
  const isEverybodyWanted = !filter && !(input.isBrief && mayExclude);
  const everybody = isEverybodyWanted ? analyseTrials(versions, trialsOn(pages), excludedByHand) : null;
  const flagged = everybody ? flagRaters(sessions, everybody.scales, input) : flaggedRaters(input);
  const byRule = new Set(flagged.flatMap(({ participant, excludedBy }) => (excludedBy.length > 0 ? participant : [])));
  const leftOut = new Set(sessions.filter(({ excluded, participant }) => excluded || byRule.has(participant)));
  const isLeftOut = (session: SessionFacts) => leftOut.has(session);
  const passes = ({ answers }: SessionFacts) => !filter || answers[filter.question] === filter.answer;

  const trials = trialsOn(pages, { session: passes });
  const unscreened = () => everybody ?? analyseTrials(versions, trials, excludedByHand);
  const withoutRules = byRule.size > 0 && !input.isBrief ? summarise(unscreened()) : null;
  const { scales, choices } = byRule.size > 0 ? analyseTrials(versions, trials, isLeftOut) : unscreened();

  const raters = new Set<SessionFacts>();
  for (const { session } of trialsOn(pages, { subject: isTest })) raters.add(session);
  const fates = groupBy(sessions, (session): Fate => {
    if (session.status === "withdrawn") return "withdrawn";
    if (session.screenedOut) return session.screenedOut;
    if (isLeftOut(session)) return session.excluded ? "byResearcher" : "byRule";
    if (!raters.has(session)) return "unrated";
    return passes(session) ? "analysed" : "filteredOut";
  });
  const questions = countAnswers(versions, [...(fates.get("analysed") ?? []), ...(fates.get("filteredOut") ?? [])]);
  const stimuli = conditionsOf(versions).map(({ stimulus }) => stimulus);
  const tested = trialsOn(pages, { session: passes, subject: isTest });
  const isKept = (session: SessionFacts) => passes(session) && !isLeftOut(session);
  const withFeedback = trialsOn(pages, { session: isKept, subject: hasTimeShares });
  const [firstWithFeedback] = withFeedback;
  const conditions = shownMeasures(versions, tested);
  const errorEquivalence = errorTables(versions);
  const withMeasures = Object.entries(scales).map(([id, analysis]): [string, ScaleResults] => {
    const { bandwidth, prediction } = compareWithMeasures(analysis, conditions, targetOn(newest, id));
    return [
      id,
      { ...analysis, bandwidth, prediction, ratios: equivalenceRatios(analysis.equivalence, errorEquivalence) },
    ];
  });
  const rules = EXCLUSION_RULES.filter((rule) => versions.some((version) => rulesOf(version).includes(rule)));
  const byVersion = versions.map((each) => ({
    version: each.number,
    rules: rules.filter((rule) => rulesOf(each).includes(rule)),
  }));
  const departures = departuresOf(versions, input.others.numbers, flagged);

  return {
    stage,
    simulated: stage === "simulated",
    method: newest.protocol.method,
    ...(newest.protocol.adaptive && { adaptive: newest.protocol.adaptive }),
    versions: versions.map(({ number, hash }) => ({ number, hash })),
    plan: departures.length > 0 ? "changed" : "as-planned",
    departures,
    ...(versions.some(({ protocol }) => readsLevels(protocol)) && { intervals: intervalsOf(newest) }),
    filter,
    sessions: countSessions(fates, input.others),
    scaleDefinitions: scalesOf(newest),
    scales: Object.fromEntries(withMeasures),
    choices,
    ...(isDriven(newest.protocol) && { driving: analyseDrives(versions, drivesOn(pages, isKept)) }),
    errorEquivalence,
    hasFeedback: firstWithFeedback !== undefined,
    continuous: input.isBrief ? [] : sharesOfTime(stimuli, withFeedback),
    conditions,
    families: familiesOf(versions).map(({ members: _, ...family }) => ({
      ...family,
      ...input.drives.get(family.name),
    })),
    screening: {
      rules,
      rulesByVersion: byVersion.some((each) => each.rules.length < rules.length) ? byVersion : null,
      flagged,
      conditions: exclusionsByCondition(stimuli, tested, byRule),
      withoutRules,
    },
    questions,
    groups:
      input.split === undefined
        ? null
        : splitResults(
            versions,
            pages,
            sessions.filter((session) => isKept(session) && raters.has(session)),
            questions,
            input.split,
          ),
    notes: notesOn(input, rules, withMeasures.length > 0),
  };
}
