import { itemAt } from "@/lib/arrays";
import { compareText, finiteOrNull, meanShare, score } from "@/lib/maths/summary";
import { pairedScore } from "../differences";
import type { Recovery } from "../raters/recovered";
import { nearestLabel, type RatingScale, scaleMiddle } from "../scale";
import type { StimulusResult } from "../types";
import { type Dataset, type FamilyLevel, type ParticipantValues, participantMeans } from "./dataset";
import { groupSizes } from "./grouping";

type Entry = [name: string, result: StimulusResult];

function meanScores(
  data: Dataset,
  cells: readonly ParticipantValues[],
  scale: RatingScale | null,
  announced: boolean,
): Entry[] {
  const sizes = groupSizes(data.stimulus);
  return data.stimuli.map((name, index) => {
    const own = score(itemAt(cells, index).values);
    const label = nearestLabel(scale, own.mos);
    const unknown = {
      recovered: null,
      recoveredSe: null,
      family: null,
      level: null,
      poorOrWorse: null,
      relative: null,
    };
    return [name, { ...own, ...unknown, ratings: itemAt(sizes, index), announced, label }];
  });
}

/** An announced benchmark that shares its name with a hidden one is kept apart from it. */
export function announcedStimuli(data: Dataset, scale: RatingScale | null, tested: readonly string[]): Entry[] {
  const cells = participantMeans(data.participant, data.stimulus, data.rating);
  const taken = new Set(tested);
  return meanScores(data, cells, scale, true).map(([name, result]) => {
    let free = name;
    while (taken.has(free)) free += " (announced)";
    taken.add(free);
    return [free, result];
  });
}

function poorShares(data: Dataset, scale: RatingScale): ParticipantValues[] {
  const middle = scaleMiddle(scale);
  const isPoor = new Float64Array(data.rating.length);
  for (let row = 0; row < isPoor.length; row++) isPoor[row] = (data.rating[row] ?? 0) < middle ? 1 : 0;
  return participantMeans(data.participant, data.stimulus, isPoor);
}

/** In order of family and level. */
export function testedStimuli(
  { data, cells, recovery }: { data: Dataset; cells: readonly ParticipantValues[]; recovery: Recovery | null },
  levels: readonly (FamilyLevel | null)[],
  scale: RatingScale | null,
  benchmark: ParticipantValues | undefined,
): Entry[] {
  const poor = scale && poorShares(data, scale);
  return meanScores(data, cells, scale, false)
    .map(([name, result], index): Entry => {
      const more = {
        recovered: finiteOrNull(recovery?.scores[index]),
        recoveredSe: finiteOrNull(recovery?.standardErrors[index]),
        poorOrWorse: poor && meanShare(itemAt(poor, index).values),
        relative: benchmark ? pairedScore(itemAt(cells, index), benchmark) : null,
      };
      return [name, { ...result, ...levels[index], ...more }];
    })
    .sort(
      ([, first], [, second]) =>
        compareText(first.family ?? "", second.family ?? "") || (first.level ?? 0) - (second.level ?? 0),
    );
}
