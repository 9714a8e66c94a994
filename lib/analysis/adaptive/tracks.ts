import { groupBy, itemAt } from "@/lib/arrays";
import { FEWEST_PARTICIPANTS_FOR_INTERVAL, type Interval, intervalBetween, NO_INTERVAL } from "@/lib/maths/bootstrap";
import { axisFor, type Direction, type NoAnswer } from "@/lib/maths/curve";
import type { EquivalenceTable } from "@/lib/maths/equivalence";
import { compareText } from "@/lib/maths/summary";
import type { FamilyResult } from "../types";
import { fitThreshold, ladderOf, type ThresholdFit } from "./ladder";
import { panelQuantile, trimmedMean } from "./panel";
import { taskFor } from "./tasks";

/** The condition that stays fixed while another family is matched to it. */
interface Standard {
  family: string;
  level: number;
}

/** What a trial's track was. */
export interface TrackFacts {
  /** In ascending order. */
  ladder: number[];
  /** How many trials it was to have. */
  length: number;
  standard: Standard | null;
  /** Of this trial. */
  easy: boolean;
}

export interface TrackAnswer {
  participant: string;
  family: string;
  level: number;
  /** Whether this level's clip was the one chosen: as disturbed, or as better than the standard. */
  picked: boolean;
  track: TrackFacts;
}

/** A level within the ladder, or why there is none. */
export interface LevelEstimate extends Interval {
  level: number | null;
  reason: NoAnswer | null;
}

export interface TrackResult extends LevelEstimate {
  participant: string;
  family: string;
  standard: Standard | null;
  finished: boolean;
  /** The end of the ladder at which it sat, or beyond which its estimate lies. */
  atEnd: "lowest" | "highest" | null;
  /** Each trial, in order. Tuples, because a large study has a million of them. */
  steps: [level: number, picked: 0 | 1, easy: 0 | 1][];
}

export interface PanelResult extends LevelEstimate {
  family: string;
  standard: Standard | null;
  /** Every level that its tracks could show, in ascending order. */
  ladder: number[];
  /** Those who finished the track. Only they count. */
  participants: number;
  unfinished: number;
  /** How many of the finished tracks sat at an end. */
  atEnd: number;
  /** Between these lie the levels of the middle half of people. */
  quartiles: Interval;
}

export interface AdaptiveResults {
  panels: PanelResult[];
  tracks: TrackResult[];
}

type FittedTrack = { result: TrackResult; fit: ThresholdFit; ladder: number[] };

const ascending = (first: number, second: number): number => first - second;

/** Nothing is extrapolated: what lies beyond the ladder is open. */
function withinLadder(ladder: readonly number[], { level, low, high }: ThresholdFit): LevelEstimate {
  const [least, most] = [itemAt(ladder, 0), itemAt(ladder, ladder.length - 1)];
  const inside = (value: number): number | null => (value >= least && value <= most ? value : null);
  const reason = level < least ? "below-range" : level > most ? "above-range" : null;
  return { level: inside(level), reason, ...intervalBetween(inside(low), inside(high)) };
}

/** Every track may begin at an end, so only its second half is looked at. */
function endSatAt(answers: readonly TrackAnswer[], { ladder, length }: TrackFacts): TrackResult["atEnd"] {
  const late = answers.slice(length >> 1).filter(({ track }) => !track.easy);
  const satAt = (end: number | undefined): boolean =>
    2 * late.filter(({ level }) => level === end).length > late.length;
  return satAt(ladder[0]) ? "lowest" : satAt(ladder.at(-1)) ? "highest" : null;
}

function fitTrack(answers: readonly TrackAnswer[], direction: Direction): FittedTrack {
  const { participant, family, track } = itemAt(answers, 0);
  const { ladder, standard } = track;
  const task = taskFor(standard !== null);
  const rungs = direction === "falling" ? ladder : ladder.toReversed();
  const outcomes = answers.map(({ level, picked }) => ({
    stimulus: rungs.indexOf(level),
    yes: task.isNoticed(picked),
  }));
  const fit = fitThreshold(ladderOf(task, rungs), outcomes);
  const estimate = withinLadder(ladder, fit);
  const beyond = estimate.reason && (estimate.reason === "below-range" ? "lowest" : "highest");
  const result: TrackResult = {
    participant,
    family,
    standard,
    ...estimate,
    finished: answers.length >= track.length,
    atEnd: beyond ?? endSatAt(answers, track),
    steps: answers.map((each) => [each.level, each.picked ? 1 : 0, each.track.easy ? 1 : 0]),
  };
  return { result, fit, ladder };
}

/** A track that was cut short still leans on the prior, which would pull the panel to the ladder's middle. */
function panelOf(tracks: readonly FittedTrack[]): PanelResult {
  const { family, standard } = itemAt(tracks, 0).result;
  const ladder = [...new Set(tracks.flatMap((track) => track.ladder))].sort(ascending);
  const finished = tracks.filter(({ result }) => result.finished);
  const facts = {
    family,
    standard,
    ladder,
    participants: finished.length,
    unfinished: tracks.length - finished.length,
    atEnd: finished.filter(({ result }) => result.atEnd).length,
  };
  if (finished.length === 0) return { ...facts, level: null, reason: null, ...NO_INTERVAL, quartiles: NO_INTERVAL };
  const axis = axisFor(ladder);
  const positions = finished.map(({ fit }) => axis.position(fit.level)).sort(ascending);
  const { centre, halfWidth } = trimmedMean(positions);
  const around = (low: number, high: number): LevelEstimate =>
    withinLadder(ladder, { level: axis.level(centre), low: axis.level(low), high: axis.level(high) });
  const estimate = around(centre - halfWidth, centre + halfWidth);
  if (finished.length < FEWEST_PARTICIPANTS_FOR_INTERVAL)
    return { ...facts, ...estimate, ...NO_INTERVAL, quartiles: NO_INTERVAL };
  const { low, high } = around(panelQuantile(positions, 0.25), panelQuantile(positions, 0.75));
  return { ...facts, ...estimate, quartiles: intervalBetween(low, high) };
}

/** The same for every person's track of one family against one standard. */
export function panelKey({ family, standard }: Pick<PanelResult, "family" | "standard">): string {
  return standard ? `${family}\n${standard.family}\n${standard.level}` : family;
}

function inOrder(first: PanelResult, second: PanelResult): number {
  return (
    compareText(first.standard?.family ?? "", second.standard?.family ?? "") ||
    compareText(first.family, second.family) ||
    (first.standard?.level ?? 0) - (second.standard?.level ?? 0)
  );
}

/** Each person's answers come in the order given. `directions` say how ratings would move as a family's level grows. */
export function analyseTracks(
  answers: readonly TrackAnswer[],
  directions: Readonly<Record<string, Direction>> = {},
): AdaptiveResults {
  const directionOf = new Map(Object.entries(directions));
  const byPanel = groupBy(answers, ({ family, track }) => panelKey({ family, standard: track.standard }));
  const fitted = [...byPanel.values()].map((own) =>
    [...groupBy(own, ({ participant }) => participant).values()].map((track) =>
      fitTrack(track, directionOf.get(itemAt(track, 0).family) ?? "falling"),
    ),
  );
  return { panels: fitted.map(panelOf).sort(inOrder), tracks: fitted.flat().map(({ result }) => result) };
}

/** The panels' detection thresholds, as those of fixed levels are given. An adaptive track has no curve of shares. */
export function panelThresholds(
  panels: readonly PanelResult[],
  directions: Readonly<Record<string, Direction>> = {},
): FamilyResult[] {
  return panels.flatMap(({ family, standard, ladder, participants, level, reason, low, high, interval }) => {
    if (standard || participants === 0) return [];
    const direction = Object.hasOwn(directions, family) && directions[family] === "rising" ? "falling" : "rising";
    const side = reason && ((reason === "below-range") === (direction === "rising") ? "above" : "below");
    const threshold = { rating: taskFor(false).criterion, level, reason, side, low, high, interval } as const;
    const axis = axisFor(ladder).kind;
    return { family, direction, axis, participants, levels: [], curve: [], threshold, levelsToAdd: [], warnings: [] };
  });
}

/** The panels' points of equality, as lookup tables. A row's `rating` is the share of choices that each clip gets. */
export function matchedLevels(panels: readonly PanelResult[]): EquivalenceTable[] {
  const rows = panels.flatMap(({ family: to, standard, participants, level, reason, low, high, interval }) => {
    if (!standard || participants === 0) return [];
    const row = { level: standard.level, rating: taskFor(true).criterion, label: null, equivalent: level };
    return { from: standard.family, to, row: { ...row, reason, low, high, interval } };
  });
  return [...groupBy(rows, ({ from, to }) => `${from}\n${to}`).values()].map((own) => {
    const { from, to } = itemAt(own, 0);
    return { from, to, rows: own.map(({ row }) => row) };
  });
}
