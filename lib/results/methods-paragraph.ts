import { counted } from "@/lib/analysis/wording";
import { groupBy } from "@/lib/arrays";
import type { IntervalMethod } from "@/lib/maths/bend";
import { FEWEST_PARTICIPANTS_FOR_INTERVAL, RESAMPLES } from "@/lib/maths/bootstrap";
import { methodOf } from "@/lib/methods";
import { planSession } from "@/lib/methods/plan";
import { firstPlaces } from "@/lib/protocol/groups";
import { rangeOf, type Scale } from "@/lib/protocol/scales";
import { type Protocol, plannedIntervals } from "@/lib/protocol/schema";
import { isAttentionCheck } from "@/lib/protocol/slots";
import { rotatesClipsOfLevels } from "@/lib/protocol/trial-design";
import { isRecipe, isVideo, secondsOfClip } from "@/lib/protocol/video-clip";
import { allClips, hasVideo } from "@/lib/protocol/videos";
import { readsLevels } from "./analysis-plan/applied";
import { questionChanges } from "./analysis-plan/pooling";
import { clearanceSentences } from "./clearance-sentences";
import { newestOf } from "./conditions";
import { describeArrangement, describeGroupAnalysis } from "./describe-groups";
import { allOf, anyOf, describePlugin, describeRecipes, describeViews } from "./describe-settings";
import { describeTracks } from "./describe-tracks";
import { describeVideoClips } from "./describe-videos";
import { describeDriving } from "./driving/describe-driving";
import { ruleWords } from "./exclusions";
import { describeTests } from "./inference/describe-tests";
import type { StudyTests } from "./inference/types";
import { describeLanguages, describePooledLanguages } from "./languages";
import type { StoredVersion } from "./stored";
import type { StudyResults } from "./types";

type Sentence = string | false | null;

const FEEDBACK_WORDS: Record<Protocol["continuous"], Sentence> = {
  levels: "While a clip played they reported Poor, Ok or Good, starting from no answer.",
  slider: "While a clip played they moved a slider from 0 to 100, starting from no answer.",
  off: null,
};

function participants({ sessions, adaptive, simulated, stage }: StudyResults): Sentence[] {
  const losses: [number, string][] = [
    [sessions.withdrawn, "withdrew"],
    [sessions.ineligible ?? 0, "gave an answer that screened them out"],
    [sessions.overQuota ?? 0, "found their quota full"],
    [sessions.failedComprehension ?? 0, "failed the comprehension check twice"],
    [sessions.failedPractice ?? 0, "did not pass the driving practice"],
    [sessions.unrated, "rated no test clip"],
    [sessions.otherVersions, "took a version that was not pooled with the rest"],
    [sessions.byResearcher, "had the session excluded by a researcher"],
    [sessions.byRule, "met an exclusion rule"],
  ];
  const lost = allOf(losses.flatMap(([count, what]) => (count > 0 ? `${count} ${what}` : [])));
  const who = counted(sessions.started, simulated ? "simulated rater" : "participant");
  return [
    simulated && "These ratings are simulated: no person took part.",
    `The ${stage === "pilot" ? "pilot" : "study"} was built for a web browser with Ghostlap, and had ${who}.`,
    lost ? `Of these, ${lost}, which left ${sessions.analysed} for analysis.` : "None was left out.",
    sessions.unfinished > 0 &&
      `Of those analysed, ${sessions.unfinished} did not finish; ${adaptive ? "any tracks that they did finish" : "the trials that they did answer"} were used.`,
  ];
}

function stimuli({ conditions, adaptive, view, plugins = [] }: Protocol): Sentence[] {
  const tested = conditions.filter((condition) => !isAttentionCheck(condition));
  const groups = [
    ...groupBy(tested, ({ family, name }) => (family === null ? `The condition “${name}”` : `The family “${family}”`)),
  ].map(([name, members]) => {
    const clips = members.flatMap((member) => member.clips);
    const recipes = clips.filter(isRecipe);
    return {
      name,
      members,
      isFilmed: recipes.length === 0,
      phrases: describeRecipes(recipes, plugins),
      isTrue: recipes.every((recipe) => !recipe.scenario && !recipe.sender),
    };
  });
  const replicas = groups.filter(({ isTrue }) => !isTrue);
  const simulated = tested.filter(({ clips }) => clips.some(isRecipe));
  const views = simulated.map((condition) => condition.view ?? view);
  const videos = tested.flatMap(({ clips }) => clips.filter(isVideo));
  const seen = `${videos.length > 0 ? "of which the simulated were " : ""}seen through`;
  const shared = (replicas[0]?.phrases ?? []).filter((phrase) =>
    replicas.every(({ phrases }) => phrases.includes(phrase)),
  );
  const seconds = anyOf(
    tested.flatMap(({ clips }) =>
      clips.map((clip) => String(isVideo(clip) ? Number(secondsOfClip(clip).toFixed(1)) : clip.seconds)),
    ),
  );
  const pools = anyOf(tested.map(({ clips }) => String(clips.length)));
  return [
    `The design had ${counted(tested.length, "condition")}, each with ${pools} ${pools === "1" ? "clip" : "clips"} of ${seconds} s, ${views.length > 0 ? `${seen} ${describeViews(views)}` : "as recorded video"}.`,
    ...describeVideoClips(videos),
    shared.length > 0 &&
      `Every ${videos.length > 0 ? "simulated " : ""}${tested.some(({ clips }) => clips.filter(isRecipe).some(({ scenario }) => scenario)) ? "condition" : "replica"} used ${allOf(shared)}.`,
    ...groups.map(({ name, members, phrases, isTrue, isFilmed }) => {
      const own = allOf(phrases.filter((phrase) => !shared.includes(phrase)));
      const hidden = members.some(({ role }) => role === "hidden-benchmark") ? ", as a hidden benchmark" : "";
      const levels = allOf(members.flatMap(({ level }) => (level === null ? [] : String(level))));
      if (isFilmed) return `${name} was video${levels && `, at the levels ${levels}`}${hidden}.`;
      if (isTrue) return `${name} showed the true car${own && ` on ${own}`}${hidden}.`;
      return own !== "" && `${name} used ${own}${hidden}.`;
    }),
    ...plugins.map(describePlugin),
    !adaptive &&
      tested.some(({ clips, clipsShown }) => (clipsShown ?? clips.length) < clips.length) &&
      "Each participant saw only some of a condition's clips, in rotation.",
  ];
}

function scaleWords(scale: Scale): string {
  const { min, max } = rangeOf(scale);
  const answers =
    scale.kind === "slider"
      ? `a slider from 0, ${scale.low}, to 100, ${scale.high}`
      : scale.kind === "choice"
        ? "a forced choice"
        : `${scale.labels.length} labels from ${min}, ${scale.labels[0]}, to ${max}, ${scale.labels.at(-1)}`;
  return `${scale.name} (“${scale.question}”; ${answers})`;
}

function procedure(protocol: Protocol): Sentence[] {
  const { benchmark, device, repeats, instructedAnswers, practice } = protocol;
  const plans = firstPlaces(protocol).map((place) => planSession(protocol, place));
  /** Such as "8", or "8 or 12" where groups differ. */
  const count = (kind: string) =>
    anyOf(plans.map((plan) => String(plan.filter((trial) => trial.kind === kind).length)));
  const obvious = protocol.conditions.filter(isAttentionCheck).length;
  const checks = [
    ...(obvious > 0 ? [counted(obvious, "obvious condition")] : []),
    ...(instructedAnswers > 0 ? [counted(instructedAnswers, "instructed answer")] : []),
  ];
  return [
    ...clearanceSentences(protocol),
    `The device check asked for a window of ${device.minWidth} × ${device.minHeight} px and ${counted(device.minFrameRate, "frame")} a second.`,
    `A session had ${practice.length > 0 ? `${counted(practice.length, "practice trial")} and then ` : ""}${count("test")} test trial${count("test") === "1" ? "" : "s"}${protocol.adaptive ? "" : " in a balanced order"}${repeats > 0 ? `, counting ${counted(repeats, "exact repeat")}` : ""}; each showed ${methodOf(protocol).words.shown}.`,
    benchmark &&
      `The true drive was shown as an announced benchmark ${count("reference") === "1" ? "once, before the test trials" : `first and after every ${counted(benchmark.every, "test trial")}, ${count("reference")} times in all`}.`,
    describeTracks(protocol),
    ...describeDriving(protocol),
    FEEDBACK_WORDS[protocol.continuous],
    `After each trial they answered on ${allOf(protocol.scales.map(scaleWords))}.`,
    checks.length > 0 && `Attention was checked with ${allOf(checks)}.`,
  ];
}

/** What was shown, and how it was asked about: a paragraph for each. */
export function describeDesign(protocol: Protocol): string[] {
  return [
    [...stimuli(protocol), ...describeArrangement(protocol)],
    [...describeLanguages(protocol), ...procedure(protocol)],
  ].map((sentences) => sentences.filter(Boolean).join(" "));
}

function rules({ exclude }: Protocol, isChanged: boolean): Sentence {
  return exclude.length > 0
    ? `By rules fixed in the protocol, participants were ${isChanged ? "to be " : ""}left out of every scale if ${ruleWords(exclude)}.`
    : "The protocol fixed no rule for leaving participants out.";
}

const BETWEEN_LEVELS: Record<IntervalMethod, string> = {
  curved:
    "To allow for a bend between two tested levels (Ghostlap's “curved” method), each resample was read on the straight line between them and on the monotone parabolas through either neighbouring level; an interval's lower end came from the lowest readings, and its upper end from the highest.",
  straight: "These took the straight line between two tested levels as exact (Ghostlap's “straight” method).",
};

/** `intervals` is undefined where no level is read. */
function estimates(
  { method, adaptive }: Pick<Protocol, "method" | "adaptive">,
  intervals: IntervalMethod | undefined,
  clips: boolean,
): Sentence[] {
  const resampling = `${RESAMPLES.toLocaleString("en-GB")} resamples of participants${clips ? " and clips" : ""} (95% expanded percentile intervals, given from ${FEWEST_PARTICIPANTS_FOR_INTERVAL} participants on)`;
  const { describeScores, levels } = methodOf({ method, adaptive }).analysis;
  if (!levels || !intervals) return [describeScores(resampling)];
  return [
    describeScores(resampling),
    `Each family was fitted by centred isotonic regression on the logarithm of its level (on the level itself if any is 0 or less), and ${levels.read} read from the fit without extrapolation, with intervals from ${resampling}.`,
    BETWEEN_LEVELS[intervals],
  ];
}

/** What the methods paragraph will say of scores and curves, if the analysis is as planned. */
export function describePlannedScores(protocol: Protocol): string[] {
  const rotates = rotatesClipsOfLevels(protocol);
  const intervals = readsLevels(protocol) ? plannedIntervals(protocol) : undefined;
  return estimates(protocol, intervals, rotates && !methodOf(protocol).analysis.choices).flatMap((each) => each || []);
}

function analysis(results: StudyResults, versions: readonly StoredVersion[]): Sentence[] {
  const { scales, intervals, errorEquivalence } = results;
  const averagedOver = [
    ...(versions.some(({ protocol }) => allClips(protocol).some(isRecipe)) ? ["50 seeds and start points"] : []),
    ...(versions.some(({ protocol }) => hasVideo(protocol)) ? ["a condition's videos"] : []),
  ];
  return [
    ...estimates(
      results,
      intervals,
      Object.values(scales).some((scale) => scale.method.resampleClips),
    ),
    methodOf(results).analysis.levels !== undefined &&
      errorEquivalence.length > 0 &&
      `Error-based equivalents match the mean absolute error, averaged over ${averagedOver.join(", or over ")}.`,
  ];
}

/** How a study's analysis plan came to be as it is. */
export interface PlanHistory {
  changes: number;
  /** The first and the last, as dates. */
  days: [first: string, last: string];
  /** The sessions of this stage that had begun before the first change, and before the last. */
  begun: [first: number, last: number];
}

function planSentences(
  { departures = [], sessions, simulated }: StudyResults,
  history: PlanHistory | null,
): Sentence[] {
  if (!history) return departures;
  const { changes, days, begun } = history;
  const dates = days[0] === days[1] ? `on ${days[0]}` : `between ${days[0]} and ${days[1]}`;
  const moment = (count: number) =>
    count === 0 ? "before any session had begun" : `after ${counted(count, "session")} had begun`;
  const moments = begun[0] === begun[1] ? moment(begun[0]) : `first ${moment(begun[0])} and last ${moment(begun[1])}`;
  const when = `${changes === 1 ? "once" : `${changes} times`} ${dates}${simulated || sessions.started === 0 ? "" : `, ${moments}`}`;
  if (departures.length === 0)
    return [`The analysis plan was edited ${when}, but these results follow the plan in the frozen protocol.`];
  return [`The analysis departs from the plan in the frozen protocol, which was changed ${when}.`, ...departures];
}

/** A methods section written from the frozen protocols and the counts: one paragraph, unless versions were pooled. */
export function methodsText(
  results: StudyResults,
  versions: readonly StoredVersion[],
  history: PlanHistory | null = null,
  tests: StudyTests | null = null,
): string {
  const protocols = versions.map(({ number, hash, protocol }) => [
    `Version ${number} of the protocol has the SHA-256 hash ${hash}.`,
    ...describeDesign(protocol),
    rules(protocol, results.plan === "changed"),
  ]);
  const isReworded = versions.some(({ protocol }) => questionChanges(protocol, newestOf(versions).protocol).length > 0);
  const pooling =
    versions.length > 1 &&
    `Conditions were pooled across versions only where ${isReworded ? "recipe and scene" : "recipe, scene and scales"} were identical.`;
  const paragraphs = [
    [...participants(results), ...describePooledLanguages(versions, results.questions)],
    ...protocols,
    [
      pooling,
      ...planSentences(results, history),
      ...analysis(results, versions),
      ...describeGroupAnalysis(results),
      ...(tests ? describeTests(tests, results.plan === "changed") : []),
    ],
  ];
  return paragraphs.map((sentences) => sentences.filter(Boolean).join(" ")).join(versions.length > 1 ? "\n\n" : " ");
}
