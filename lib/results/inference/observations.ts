import { trackName } from "@/lib/analysis/adaptive/tables";
import { winAndLoss } from "@/lib/analysis/inference/observations";
import type { Observation } from "@/lib/analysis/inference/types";
import { counted } from "@/lib/analysis/wording";
import { type DependentVariable, testsLogarithms } from "@/lib/design/tests/dependent-variables";
import { type Levels, levelsOfCondition } from "@/lib/design/tests/factors";
import { methodOf } from "@/lib/methods";
import type { OutcomeKey } from "@/lib/replication/driving/outcomes";
import { analyseTrials } from "../analyse-trials";
import { GROUP_COLUMN } from "../assigned-groups";
import { type CompactPage, type SessionFacts, trialsOn } from "../compact";
import { newestOf } from "../conditions";
import { drivesOn, valuesOf } from "../driving/drives";
import { LANGUAGE_COLUMN } from "../languages";
import type { StoredVersion } from "../stored";
import { isTest } from "../subject";

export interface Observed {
  observations: Observation[];
  /** What had to be left out of them. */
  caveats: string[];
}

interface Sample {
  versions: readonly StoredVersion[];
  pages: readonly CompactPage[];
  counts: (session: SessionFacts) => boolean;
}

/** It gives a reader of the dependent variables of its kind, by their id. */
type Observer = (sample: Sample) => (id: string) => Observed;

const testTrialsOf = ({ pages, counts }: Sample) => trialsOn(pages, { session: counts, subject: isTest });

/** By stimulus. Of conditions that pool, the latest version's levels hold. */
export function levelsByStimulus(versions: readonly StoredVersion[]): Map<string, Levels> {
  return new Map(
    versions.flatMap((version) => version.names.map(({ stimulus }, at) => [stimulus, levelsOfCondition(version, at)])),
  );
}

function levelsOfSession({ answers }: SessionFacts): Observation["factors"] {
  return { group: answers[GROUP_COLUMN], language: answers[LANGUAGE_COLUMN] };
}

/** Answers that have the same levels share one object, as a large study has a million of them. */
function factorsReader(levelsIn: (version: number) => Map<string, Levels> | undefined) {
  const known = new Map<string, Observation["factors"]>();
  return (session: SessionFacts, stimulus: string): Observation["factors"] => {
    const key = `${session.version} ${session.answers[LANGUAGE_COLUMN]} ${JSON.stringify(session.answers[GROUP_COLUMN])} ${stimulus}`;
    const factors = known.get(key) ?? { ...levelsIn(session.version)?.get(stimulus), ...levelsOfSession(session) };
    known.set(key, factors);
    return factors;
  };
}

function eachAnswer(countsForBoth: boolean): Observer {
  return (sample) => {
    const { versions } = sample;
    const { protocol } = newestOf(versions);
    const { valueFor } = methodOf(protocol).analysis;
    // As in ratings.csv, each version has its own factors. That file has none for the other condition of a pair.
    const levels = new Map(versions.map((each) => [each.number, levelsByStimulus(countsForBoth ? versions : [each])]));
    const factorsOf = factorsReader((version) => levels.get(version));
    return (id) => {
      const scale = protocol.scales.findIndex((each) => each.id === id);
      const observations: Observation[] = [];
      for (const trial of testTrialsOf(sample)) {
        if (!trial.wasAsked(scale)) continue;
        const { session, subject } = trial;
        const { participant } = session;
        const value = valueFor(trial.rating(scale), subject.side);
        const own = { participant, value, factors: factorsOf(session, subject.stimulus) };
        if (countsForBoth && subject.otherStimulus !== null)
          observations.push(...winAndLoss(own, factorsOf(session, subject.otherStimulus), subject.side === 1));
        else observations.push(own);
      }
      return { observations, caveats: [] };
    };
  };
}

const eachTrack: Observer = (sample) => {
  const [{ versions }, trials] = [sample, testTrialsOf(sample)];
  const { choices } = analyseTrials(versions, trials, () => false);
  const sessions = new Map<string, Observation["factors"]>();
  for (const { session } of trials)
    if (!sessions.has(session.participant)) sessions.set(session.participant, levelsOfSession(session));
  const valueAt = testsLogarithms(versions) ? Math.log2 : Number;
  return (id) => {
    const tracks = choices[id]?.adaptive?.tracks ?? [];
    const finished = tracks.filter((track) => track.finished);
    const observations = finished.flatMap(({ participant, level, ...track }) =>
      level === null
        ? []
        : { participant, value: valueAt(level), factors: { ...sessions.get(participant), track: trackName(track) } },
    );
    const beyond = finished.length - observations.length;
    const caveat = `The tests leave out ${beyond} of ${counted(finished.length, "finished track")}, whose threshold lies beyond the ladder. That can hide a difference.`;
    return { observations, caveats: beyond > 0 ? [caveat] : [] };
  };
};

const eachDrive: Observer = ({ versions, pages, counts }) => {
  const drives = drivesOn(pages, counts);
  const levels = new Map(versions.map((each) => [each.number, levelsByStimulus([each])]));
  const factorsOf = factorsReader((version) => levels.get(version));
  return (id) => {
    const observations = valuesOf(drives, id as OutcomeKey).map(({ trial: { session, subject }, value }) => ({
      participant: session.participant,
      value,
      factors: factorsOf(session, subject.stimulus),
    }));
    const lacking = drives.length - observations.length;
    const caveat = `The tests leave out ${lacking} of ${counted(drives.length, "driven trial")}, for which this measure is empty.`;
    return { observations, caveats: lacking > 0 ? [caveat] : [] };
  };
};

export const OBSERVERS: Record<DependentVariable["tested"], Observer> = {
  ratings: eachAnswer(false),
  choices: eachAnswer(false),
  wins: eachAnswer(true),
  thresholds: eachTrack,
  driving: eachDrive,
};
