import stringify from "safe-stable-stringify";
import { counted, listSome } from "@/lib/analysis/wording";
import { groupBy } from "@/lib/arrays";
import { InputError } from "@/lib/input-error";
import { sumOfSquares, TOLERANCE } from "@/lib/maths/summary";
import { isBipolar, rangeOf, type Scale } from "@/lib/protocol/scales";
import { isRecipe, isVideo } from "@/lib/protocol/video-clip";
import {
  FEWEST_CONDITIONS_FITTED,
  fitRatings,
  type RatedCondition,
  type RatingFit,
} from "@/lib/replication/rating/fit";
import { FORMULA_STATEMENT } from "@/lib/replication/rating/formula";
import type { InputSizes } from "@/lib/replication/rating/inputs";
import { RATING_MODEL_FORMAT, type RatingModel } from "@/lib/replication/rating/model-file";
import { SIMULATED_MODEL } from "@/lib/replication/rating/wording";
import { showsReplicas } from "@/lib/replication/scenarios";
import { ghostlapVersion } from "@/lib/version";
import { type CompactPage, trialsOn } from "./compact";
import { conditionsOf, type NamedCondition, newestOf } from "./conditions";
import { FEWEST_TO_SHOW } from "./disclosure";
import type { StoredVersion } from "./stored";
import { isTest, type Subject } from "./subject";
import type { StudyResults } from "./types";

/** model.json: a formula from artefacts to one scale's ratings, with all that it was fitted to and how well it held. */
export interface RatingModelFile
  extends Omit<RatingModel, "scale" | "measures">,
    RatingFit,
    Pick<StudyResults, "versions" | "plan" | "departures" | "method" | "filter"> {
  /** What a reader must know before trusting it. */
  notes: string[];
  scale: Pick<Scale, "id" | "name" | "question"> & ReturnType<typeof rangeOf>;
  formula: string[];
}

export interface RatedClip extends Pick<Subject, "stimulus" | "version" | "slot"> {
  showings: number;
}

const hasArtefacts = ({ condition }: NamedCondition): boolean =>
  condition.clips.every((clip) => (isVideo(clip) ? clip.log : showsReplicas(clip)));

/** Throws why no model can be fitted to a scale, if that is known before any clip is measured. */
export function checkModelled(results: StudyResults, scale: Scale): void {
  if (scale.kind === "choice")
    throw new InputError(`A model needs ratings on a scale, and ${scale.name} is a choice between two clips.`);
  if (isBipolar(scale))
    throw new InputError(`A model needs a scale from bad to good, and neither end of ${scale.name} is the better one.`);
  if (results.sessions.analysed === 0) throw new InputError(`There are no ${results.stage} ratings to fit a model to.`);
  // The file is meant to be passed on, and it names the answer and counts those who gave it.
  if (results.filter && results.sessions.analysed < FEWEST_TO_SHOW)
    throw new InputError(`A model of one group needs ${FEWEST_TO_SHOW} people in it, so that none can be picked out.`);
}

/** The clips of replicas that the people in the results rated on a scale. */
export function ratedClips(
  versions: readonly StoredVersion[],
  pages: readonly CompactPage[],
  { scale, byRule, filter }: { scale: Scale; byRule: ReadonlyMap<string, unknown>; filter: StudyResults["filter"] },
): RatedClip[] {
  const position = newestOf(versions).protocol.scales.findIndex(({ id }) => id === scale.id);
  const stimuli = new Set(conditionsOf(versions).flatMap((each) => (hasArtefacts(each) ? each.stimulus : [])));
  const trials = trialsOn(pages, {
    subject: (subject) => isTest(subject) && stimuli.has(subject.stimulus),
    session: ({ excluded, participant, answers }) =>
      !excluded && !byRule.has(participant) && (!filter || answers[filter.question] === filter.answer),
  });
  const clips = new Map<string, RatedClip>();
  for (const trial of trials) {
    if (!trial.wasAsked(position)) continue;
    const { stimulus, version, slot } = trial.subject;
    const key = `${version} ${slot}`;
    const clip = clips.get(key) ?? { stimulus, version, slot, showings: 0 };
    clip.showings++;
    clips.set(key, clip);
  }
  return [...clips.values()];
}

function checkEnough(rated: readonly RatedCondition[]): void {
  if (rated.length < FEWEST_CONDITIONS_FITTED) {
    throw new InputError(
      `A model needs ${FEWEST_CONDITIONS_FITTED} rated conditions that show a replica or a video with a log, and there ${rated.length === 1 ? "is" : "are"} ${rated.length}.`,
    );
  }
  if (rated.every(({ ci95 }) => ci95 === null))
    throw new InputError("A model needs conditions that two or more participants have rated.");
  if (sumOfSquares(rated.map(({ rating }) => rating)) < TOLERANCE)
    throw new InputError("Every condition has the same mean rating, so there is nothing for a model to explain.");
}

function notesOnFit({ heldOut: { conditions, families } }: RatingFit): (string | false)[] {
  const unseen = (what: string) => `On ${what} that it was not fitted to, it does no better than`;
  const behind = Object.entries({ conditions, families }).flatMap(([what, error]) =>
    error && error.model >= error.meanErrorAlone ? what : [],
  );
  return [
    !families && "It could not be tried on a family that it was not fitted to, so it may miss more on another scheme.",
    conditions.model >= conditions.average
      ? `${unseen("conditions")} their average rating. Do not gate on it.`
      : behind.length > 0 && `${unseen(behind.join(" and "))} mean error alone.`,
  ];
}

export interface ModelRequest {
  title: string;
  results: StudyResults;
  versions: StoredVersion[];
  scale: Scale;
  clips: (RatedClip & { sizes: InputSizes })[];
}

export function ratingModelFile({ title, results, versions, scale, clips }: ModelRequest): RatingModelFile {
  const scores = results.scales[scale.id]?.stimuli ?? {};
  const clipsOf = groupBy(clips, ({ stimulus }) => stimulus);
  const named = conditionsOf(versions);
  const rated = named.flatMap(({ stimulus, family }): RatedCondition[] => {
    const [score, own] = [scores[stimulus], clipsOf.get(stimulus)];
    return score && own ? [{ stimulus, family, rating: score.mos, ci95: score.ci95, clips: own }] : [];
  });
  checkEnough(rated);
  const range = rangeOf(scale);
  const fit = fitRatings(rated, range);
  const filmed = named.flatMap(({ stimulus, condition, version }) =>
    clipsOf.has(stimulus) && condition.clips.some(isRecipe) ? (condition.view ?? version.protocol.view) : [],
  );
  const views = [...new Map(filmed.map((view) => [stringify(view), view])).values()];
  const leftOut = named.flatMap((each) => (hasArtefacts(each) ? [] : each.stimulus));
  const hasVideo = named.some(({ condition }) => condition.clips.some(isVideo));
  const notes = [
    results.simulated && SIMULATED_MODEL,
    ...notesOnFit(fit),
    views.length > 1 && `Its clips were filmed in ${counted(views.length, "way")}, which it does not tell apart.`,
    leftOut.length > 0 &&
      `It leaves out the conditions that show no replica${hasVideo ? ", or a video with no log" : ""}: ${listSome(leftOut)}.`,
  ];
  return {
    format: RATING_MODEL_FORMAT,
    release: ghostlapVersion(),
    study: title,
    stage: results.stage,
    simulated: results.simulated,
    notes: notes.filter((note) => note !== false),
    versions: results.versions,
    plan: results.plan,
    departures: results.departures,
    method: results.method,
    participants: results.sessions.analysed,
    filter: results.filter,
    scale: { id: scale.id, name: scale.name, question: scale.question, ...range },
    views,
    formula: FORMULA_STATEMENT,
    ...fit,
  };
}
