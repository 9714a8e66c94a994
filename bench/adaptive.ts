import { fitThreshold, type Ladder, ladderOf } from "@/lib/analysis/adaptive/ladder";
import { PROCEDURE_NAMES, type TrackStep } from "@/lib/analysis/adaptive/procedures";
import type { Outcome, Psychometric } from "@/lib/analysis/adaptive/quest-plus";
import { DETECTING, logistic, MATCHING, type TrackTask, weibull } from "@/lib/analysis/adaptive/tasks";
import { asAnswers, observer, runTrack, WIDE_LEVELS } from "@/lib/analysis/adaptive/testing/observers";
import { analyseTracks } from "@/lib/analysis/adaptive/tracks";
import { itemAt } from "@/lib/arrays";
import { normal, randomStream } from "@/lib/maths/random";
import { mean } from "@/lib/maths/summary";
import { verdict } from "./support/verdict";

const OBSERVERS = 1500;
const TRIALS = 30;
const LAPSES = 0.03;
const FIXED_RUNGS = [1, 4, 7, 10, 13, 16, 19];
const MOST_ROUNDS = 16;
const [PANELS, PANEL_SIZE] = [1000, 16];

const decibels = (ratio: number) => 20 * Math.log10(ratio);
const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

// No slope here, nor the lapse rate, is one that the procedure considers.
const KINDS: [name: string, task: TrackTask, curve: Psychometric][] = [
  ["detection, slope 1.6", DETECTING, weibull(1.6, LAPSES)],
  ["detection, slope 2.7", DETECTING, weibull(2.7, LAPSES)],
  ["detection, slope 4.5", DETECTING, weibull(4.5, LAPSES)],
  ["matching, slope 4", MATCHING, logistic(4, LAPSES)],
];

function panelOf(curve: Psychometric, purpose: string) {
  const random = randomStream(1, purpose);
  return Array.from({ length: OBSERVERS }, () => {
    const threshold = 10 ** (1.5 * (random() - 0.5));
    return { threshold, notices: observer(threshold, curve, random) };
  });
}

function judge(ladder: Ladder, tracks: { threshold: number; steps: Outcome[] }[]) {
  const fits = tracks.map(({ threshold, steps }) => ({ threshold, ...fitThreshold(ladder, steps) }));
  return {
    error: Math.sqrt(mean(fits.map(({ level, threshold }) => decibels(level / threshold) ** 2))),
    held: mean(fits.map(({ low, high, threshold }) => Number(low <= threshold && threshold <= high))),
  };
}

/** The error after each round of the seven levels, which are fitted just as a track is. */
function fixedErrors(ladder: Ladder, curve: Psychometric): number[] {
  const tracks = panelOf(curve, "fixed").map((each) => ({ ...each, steps: [] as Outcome[] }));
  return Array.from({ length: MOST_ROUNDS }, () => {
    for (const { steps, notices } of tracks)
      steps.push(...FIXED_RUNGS.map((stimulus) => ({ stimulus, yes: notices(itemAt(WIDE_LEVELS, stimulus)) })));
    return judge(ladder, tracks).error;
  });
}

function trialsToReach(errors: number[], wanted: number): number {
  const round = errors.findIndex((error) => error <= wanted);
  if (round < 1) throw new Error(`Fixed levels do not cross an error of ${wanted} dB within ${MOST_ROUNDS} rounds.`);
  const [before, after] = [itemAt(errors, round - 1), itemAt(errors, round)];
  return FIXED_RUNGS.length * (round + (before - wanted) / (before - after));
}

/** Panels are drawn from one population, whose thresholds lie evenly about 1 with a standard deviation of 4 dB. */
function judgePanels(ladder: Ladder, curve: Psychometric) {
  const random = randomStream(1, "panels");
  const track = ladder.task === MATCHING ? { standard: { family: "standard", level: 1 } } : {};
  const population = Array.from({ length: OBSERVERS / 2 }, () => 10 ** ((4 / 20) * normal(random)))
    .flatMap((threshold) => [threshold, 1 / threshold])
    .map((threshold) => runTrack("quest-plus", ladder, TRIALS, observer(threshold, curve, random)));
  const resultOf = (people: TrackStep[][]) =>
    itemAt(analyseTracks(people.flatMap((steps, person) => asAnswers(`p${person}`, ladder, steps, track))).panels, 0);
  const held = Array.from({ length: PANELS }, () => {
    const { low, high } = resultOf(
      Array.from({ length: PANEL_SIZE }, () => itemAt(population, Math.floor(random() * OBSERVERS))),
    );
    return Number((low ?? 0) <= 1 && 1 <= (high ?? Infinity));
  });
  return { held: mean(held), bias: decibels(resultOf(population).level ?? Number.NaN) };
}

console.log(
  `${OBSERVERS} simulated observers of each kind, with thresholds spread over 30 dB, on 21 levels 2 dB apart. A track has ${TRIALS} trials, every tenth of them easy.`,
);
for (const [name, task, curve] of KINDS) {
  const ladder = ladderOf(task, WIDE_LEVELS);
  const errors = fixedErrors(ladder, curve);
  console.log(`\n${name}`);
  for (const procedure of PROCEDURE_NAMES) {
    const tracks = panelOf(curve, procedure).map(({ threshold, notices }) => ({
      threshold,
      steps: runTrack(procedure, ladder, TRIALS, notices),
    }));
    const { error, held } = judge(ladder, tracks);
    const fixed = trialsToReach(errors, error);
    const saving = `${procedure}: an error of ${error.toFixed(2)} dB, for which seven fixed levels need ${fixed.toFixed(0)} trials, ${(fixed / TRIALS).toFixed(2)} times as many`;
    if (procedure === "quest-plus") verdict(saving, "at least 1.7", fixed / TRIALS >= 1.7);
    else console.log(`       ${saving}`);
    verdict(`${procedure}: ${percent(held)} of intervals hold the truth`, "at least 90%", held >= 0.9);
  }
  const { held, bias } = judgePanels(ladder, curve);
  console.log(`       the level of a panel of ${OBSERVERS} is off by ${bias.toFixed(2)} dB`);
  verdict(
    `${PANELS} panels of ${PANEL_SIZE}: ${percent(held)} of intervals hold the truth`,
    "at least 90%",
    held >= 0.9,
  );
}
