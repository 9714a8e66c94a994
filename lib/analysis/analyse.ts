import { itemAt } from "@/lib/arrays";
import { InputError } from "@/lib/input-error";
import { CONDITIONS_LIMIT } from "@/lib/limits";
import { DEFAULT_SEED, RESAMPLES } from "@/lib/maths/bootstrap";
import { pairedDifferences, withHolm } from "./differences";
import { assessWithinGroups, groupDifferences, groupsOf } from "./groups";
import { analyseFamilies, directionFinder, intervalMethod } from "./levels/families";
import { rotatesClips } from "./levels/resample-levels";
import { missingNotes } from "./notes";
import { icc2k, krippendorffAlpha } from "./raters/agreement";
import { fatigue } from "./raters/fatigue";
import { type Panel, unknownParticipant } from "./raters/panel";
import { type CodedRatings, codeRatings } from "./ratings/coded-ratings";
import { datasetOf, stimulusLevels } from "./ratings/dataset";
import { distributionOf } from "./ratings/distribution";
import { announcedStimuli, testedStimuli } from "./ratings/stimuli";
import { type RatingScale, SEVEN_POINT_SCALE } from "./scale";
import { type Analysis, type AnalysisOptions, type Rating, SCREENING_RULES, type ScreeningRule } from "./types";
import { listSome } from "./wording";

export type { Analysis, AnalysisOptions, Rating };

/** The rows that are tested and those that are announced, and how many others there are. */
function sortOut({ participants, items, participant, item, rating, excluded }: CodedRatings) {
  const tested = new Int32Array(rating.length);
  const announced = new Int32Array(rating.length);
  const counts = { tested: 0, announced: 0, practice: 0, excluded: 0 };
  const uses = items.map(({ kind, level }) => ({
    isValid: Number.isFinite(level ?? 0),
    isPractice: kind === "practice",
    isAnnounced: kind === "reference" || kind === "attention",
  }));
  for (let row = 0; row < rating.length; row++) {
    const use = uses[item[row] ?? 0];
    if (!use?.isValid || !Number.isFinite(rating[row])) {
      const place = `${participants[participant[row] ?? 0]} on ${items[item[row] ?? 0]?.stimulus}`;
      throw new InputError(`${place}: a rating and a level must be finite numbers`);
    }
    if (use.isPractice) counts.practice++;
    else if (excluded[row]) counts.excluded++;
    else if (use.isAnnounced) announced[counts.announced++] = row;
    else tested[counts.tested++] = row;
  }
  return { ...counts, tested: tested.subarray(0, counts.tested), announced: announced.subarray(0, counts.announced) };
}

/** Flags always come from the whole panel; the other figures of those who stay come from those who stay. */
function screen(ratings: CodedRatings, rows: ReturnType<typeof sortOut>, rules: readonly ScreeningRule[]) {
  const everybody = assessWithinGroups(ratings, rows.tested);
  const { participants } = everybody;
  const leftOut = new Set<string>();
  for (const [name, result] of participants) {
    result.leftOut = result.flags.some((rule) => rules.includes(rule));
    if (result.leftOut) leftOut.add(name);
  }
  if (leftOut.size === 0) return { panel: everybody, participants, announced: rows.announced };
  const goes = ratings.participants.map((name) => leftOut.has(name));
  const stays = (row: number) => !itemAt(goes, ratings.participant[row] ?? 0);
  const panel = assessWithinGroups(ratings, rows.tested.filter(stays));
  for (const [name, result] of panel.participants) {
    const { flags, reasons } = participants.get(name) ?? result;
    participants.set(name, { ...result, flags, reasons });
  }
  return { panel, participants, announced: rows.announced.filter(stays) };
}

/** The flags that `analyse` would raise, without the rest of its work. */
export function screenRatings(ratings: readonly Rating[]): Pick<Analysis, "participants"> {
  return screenCoded(codeRatings(ratings));
}

export function screenCoded(ratings: CodedRatings): Pick<Analysis, "participants"> {
  return { participants: Object.fromEntries(assessWithinGroups(ratings, sortOut(ratings).tested).participants) };
}

function isWithin(ratings: Float64Array, { min, max }: RatingScale): boolean {
  for (let row = 0; row < ratings.length; row++)
    if ((ratings[row] ?? 0) < min || (ratings[row] ?? 0) > max) return false;
  return true;
}

function usableScale({ data }: Panel, scale: RatingScale | null, notes: string[]): RatingScale | null {
  if (!scale || isWithin(data.rating, scale)) return scale;
  notes.push(`Some ratings lie outside the scale of ${scale.min} to ${scale.max}, so it was not used.`);
  return null;
}

/** Comparing every pair takes time and space that grow with the square of their number. */
function withinLimit(count: number, things: string, result: string, notes: string[]): boolean {
  if (count > CONDITIONS_LIMIT)
    notes.push(`${count} ${things} are over the limit of ${CONDITIONS_LIMIT} for ${result}.`);
  return count <= CONDITIONS_LIMIT;
}

/** Everything that one scale's ratings say. The result is plain JSON, and the order of the rows does not change it. */
export function analyse(ratings: readonly Rating[], options: AnalysisOptions = {}): Analysis {
  return analyseCoded(codeRatings(ratings), options);
}

export function analyseCoded(ratings: CodedRatings, options: AnalysisOptions = {}): Analysis {
  const { seed = DEFAULT_SEED, scale: statedScale = SEVEN_POINT_SCALE } = options;
  const excludeFlagged = SCREENING_RULES.filter((rule) => options.excludeFlagged?.includes(rule));
  const rows = sortOut(ratings);
  const { panel, participants, announced } = screen(ratings, rows, excludeFlagged);
  const { data, cells } = panel;
  const notes: string[] = [];
  const scale = usableScale(panel, statedScale, notes);

  const announcedData = datasetOf(ratings, announced);
  for (const name of announcedData.participants)
    if (!participants.has(name)) participants.set(name, unknownParticipant());

  const { levels, mixed } = stimulusLevels(data);
  if (mixed.length > 0)
    notes.push(`The rows of ${listSome(mixed)} name more than one level, and the score pools them.`);
  const benchmark = options.benchmark === undefined ? undefined : cells[data.stimuli.indexOf(options.benchmark)];
  if (options.benchmark !== undefined && !benchmark) {
    notes.push(`The hidden benchmark, ${options.benchmark}, has no ratings, so there are no relative scores.`);
  }

  const groups = groupsOf(ratings);
  const resampleClips = data.hasClips && (options.resampleClips ?? rotatesClips(data));
  const intervals = intervalMethod(options);
  const directionOf = directionFinder(options, "falling");
  const { families, equivalence, ...ratios } = withinLimit(
    data.levels.filter(Boolean).length,
    "levels",
    "curves and tables",
    notes,
  )
    ? analyseFamilies(data, {
        seed,
        scale,
        resampleClips,
        intervals,
        directionOf,
        hasGroups: groups !== undefined,
        thresholdPairs: options.thresholdPairs,
      })
    : { families: [], equivalence: [] };
  const compare = options.differences && withinLimit(data.stimuli.length, "stimuli", "paired differences", notes);

  const used = data.rating.length;
  const analysis = {
    stimuli: Object.fromEntries([
      ...announcedStimuli(announcedData, scale, data.stimuli),
      ...testedStimuli(panel, levels, scale, benchmark),
    ]),
    distribution: distributionOf(data, scale),
    participants: Object.fromEntries(participants),
    agreement: { krippendorffAlpha: krippendorffAlpha(data), icc2k: icc2k(data), repeats: panel.repeats },
    equivalence,
    families,
    ...ratios,
    fatigue: fatigue(data),
    differences: compare ? pairedDifferences(data.stimuli, cells) : null,
    ...(groups && { groupDifferences: withHolm(groupDifferences(panel, groups, Boolean(compare))) }),
    counts: {
      rows: ratings.rating.length,
      used,
      announced: announced.length,
      practice: rows.practice,
      excluded: rows.excluded,
      flagged: rows.tested.length - used + rows.announced.length - announced.length,
    },
    method: { seed, resamples: RESAMPLES, resampleClips, intervals, scale, excludeFlagged },
  };
  return { ...analysis, notes: [...notes, ...missingNotes(analysis, panel)] };
}
