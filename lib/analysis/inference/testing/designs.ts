import { itemAt } from "@/lib/arrays";
import { normal, type Random, randomStream } from "@/lib/maths/random";
import type { Observation } from "../types";

export interface SimulatedDesign {
  /** Each factor's number of levels. Those of `a` are called a1, a2 and so on. */
  within?: Record<string, number>;
  between?: Record<string, number>;
  /** Participants in each cell of the between factors. */
  sizes: number[];
  /** Standard deviations in log odds: of the cells' true locations, of people, and of each person's own cell effects. */
  effects?: number;
  bias?: number;
  slopes?: number;
  /** Two points are a choice, of 0 or 1. */
  points?: number;
  repeats?: number;
  /** The share of answers that is lost. */
  missing?: number;
  seed?: number;
}

function cellsOf(factors: Record<string, number>): Record<string, string>[] {
  let cells: Record<string, string>[] = [{}];
  for (const [name, length] of Object.entries(factors))
    cells = cells.flatMap((cell) => Array.from({ length }, (_, level) => ({ ...cell, [name]: `${name}${level + 1}` })));
  return cells;
}

const logistic = (random: Random): number => Math.log(1 / random() - 1);

/** Answers that follow the cumulative logit model, with cuts 1.2 apart. */
export function simulatedAnswers(design: SimulatedDesign): Observation[] {
  const { within = {}, between = {}, sizes, effects = 0.7, bias = 1, slopes = 0 } = design;
  const { points = 7, repeats = 1, missing = 0, seed = 1 } = design;
  const random = randomStream(seed, "simulated answers");
  const answerAt = (latent: number) =>
    Math.min(points - 1, Math.max(0, Math.floor(latent / 1.2 + points / 2))) + Number(points > 2);
  return cellsOf(between).flatMap((group, number) => {
    const cells = cellsOf(within).map((cell) => ({
      factors: { ...group, ...cell },
      location: effects * normal(random),
    }));
    return Array.from({ length: sizes[number] ?? 0 }, (_, person) => {
      const [participant, own] = [`p${number + 1}-${person + 1}`, bias * normal(random)];
      return cells.flatMap(({ factors, location }) => {
        const centre = location + own + slopes * normal(random);
        return Array.from({ length: repeats }, () => ({
          participant,
          factors,
          value: answerAt(centre + logistic(random)),
        }));
      });
    })
      .flat()
      .filter(() => random() >= missing);
  });
}

/** Every two conditions in a random order, chosen by the Bradley-Terry model. `bias` is that of leanings to the first. */
export function simulatedPairs(design: SimulatedDesign): Observation[] {
  const { within = {}, between = {}, sizes, effects = 0.7, bias = 1, repeats = 1, missing = 0, seed = 1 } = design;
  const random = randomStream(seed, "simulated pairs");
  return cellsOf(between).flatMap((group, number) => {
    const cells = cellsOf(within).map((cell) => ({
      factors: { ...group, ...cell },
      location: effects * normal(random),
    }));
    const pairs = cells.flatMap((one, at) => cells.slice(at + 1).map((other) => [one, other]));
    return Array.from({ length: sizes[number] ?? 0 }, (_, person) => {
      const [participant, leaning] = [`p${number + 1}-${person + 1}`, 0.3 + bias * normal(random)];
      const shown = Array.from({ length: repeats }, () => pairs).flat();
      return shown
        .filter(() => random() >= missing)
        .flatMap((pair) => {
          const side = Number(random() < 0.5);
          const [first, second] = [itemAt(pair, side), itemAt(pair, 1 - side)];
          const value = Number(leaning + first.location - second.location + logistic(random) > 0);
          return [
            { participant, value, factors: first.factors, shownBefore: second.factors },
            { participant, value: 1 - value, factors: second.factors },
          ];
        });
    }).flat();
  });
}
