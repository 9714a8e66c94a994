import { itemAt } from "@/lib/arrays";
import { dot, type Matrix, times } from "@/lib/maths/matrix";
import { sum, Z_95 } from "@/lib/maths/summary";
import { chiSquareTail, twoSidedZ } from "@/lib/maths/tails";
import { counted } from "../wording";
import { apaInterval, apaNumber, apaP, cellWords, effectVerdict, inWords } from "./apa";
import { cellCount, crossed, type Design, namesOfFactors, namesOfLevels, ofKind } from "./design";
import { type Effect, effectName, effectsOf, effectWeights } from "./effects";
import { fitMixed, type MixedFit } from "./mixed-fit";
import { checkPairSeparation, comparedFactors, pairedAnswers, pairWeights } from "./pairs";
import { checkSeparation } from "./separation";
import type { LikelihoodRatioTest, MixedModel, ModelCoefficient, ModelFactor, Outcome } from "./types";
import { Untestable } from "./untestable";

/** A scale of 0 to 100 in steps of 5. Anything finer is a slider, for which the ANOVA serves. */
const MOST_CATEGORIES = 21;
const MOST_COEFFICIENTS = 150;

/** `pair` is for observations that say what they were `shownBefore`. */
export type ModelKind = Outcome | "pair";

const MODEL_NAMES = {
  rating: "cumulative link mixed model",
  choice: "logistic mixed model",
  pair: "Bradley-Terry logistic mixed model",
};

const isTie = (value: number): boolean => value !== 0 && value !== 1;

/** One answer for each rating or choice, ties too. */
const answersOf = ({ answers }: Design, kind: ModelKind): Design["answers"] =>
  kind === "pair" ? answers.map((own) => own.filter(({ second }) => second !== undefined)) : answers;

/** The answers that the model can use, and their categories. Ratings that nobody gave are none, as in R. */
function usableAnswers(design: Design, kind: ModelKind) {
  const model = MODEL_NAMES[kind];
  const people = answersOf(design, kind)
    .map((own) => (kind === "rating" ? own : own.filter(({ value }) => !isTie(value))))
    .filter((own) => own.length > 0);
  const [tally, filled] = [new Map<number, number>(), new Set<number>()];
  for (const own of people) {
    for (const { cell, value, second = cell } of own) {
      tally.set(value, (tally.get(value) ?? 0) + 1);
      filled.add(cell).add(second);
    }
  }
  const values = [...tally.keys()].sort((one, other) => one - other);
  if (values.length < 2) {
    const cause = kind === "pair" ? "the choice fell on the same side of every pair" : "the answers do not vary";
    throw new Untestable("no-variation", `There is no ${model}, as ${cause}.`);
  }
  if (values.length > MOST_CATEGORIES) {
    const cause = `the ratings take ${values.length} values, and it is for scales of up to ${MOST_CATEGORIES} points`;
    throw new Untestable("too-large", `There is no ${model}, as ${cause}.`);
  }
  if (people.length < 2 || people.every((own) => own.length < 2)) {
    const cause = "a random intercept needs several participants, and more than one answer from some of them";
    throw new Untestable("too-few", `There is no ${model}, as ${cause}.`);
  }
  if (filled.size < cellCount(design.factors)) {
    const others = kind === "pair" ? ", or pairs with conditions outside the model" : "";
    throw new Untestable("empty-cell", `There is no ${model}, as a cell has nothing but ties${others}.`);
  }
  return { people, values, counts: values.map((value) => tally.get(value) ?? 0) };
}

/** The weights over the cells that give R's default coefficient: these levels against the first, with the rest at theirs. */
function againstFirstLevels(factors: readonly ModelFactor[], effect: Effect, places: readonly number[]): number[] {
  return factors.reduce(
    (weights, factor) => {
      const place = places[effect.indexOf(factor)];
      const own = factor.levels.map((_, level) =>
        place === undefined ? Number(level === 0) : Number(level === place) - Number(level === 0),
      );
      return weights.flatMap((outer) => own.map((inner) => outer * inner));
    },
    [1],
  );
}

/** A weighted sum of the cells' locations, plus one cut if it is given. */
function combined({ estimates, covariance }: MixedFit, weights: Matrix, ofCells: readonly number[], cut?: number) {
  const mix = new Float64Array(estimates.length);
  mix.set(times(weights, ofCells));
  if (cut !== undefined) mix[weights.length + cut] = 1;
  return { estimate: dot(mix, estimates), se: Math.sqrt(dot(mix, times(covariance, mix))) };
}

/** Odds can be far below 0.01. */
const oddsText = (odds: number): string => (odds < 0.1 ? odds.toPrecision(2) : apaNumber(odds));

function coefficient(term: string, estimate: number, se: number, opening: string, symbol = "OR"): ModelCoefficient {
  const [z, oddsRatio] = [estimate / se, Math.exp(estimate)];
  const [low, high, p] = [Math.exp(estimate - Z_95 * se), Math.exp(estimate + Z_95 * se), twoSidedZ(z)];
  const test = `b = ${apaNumber(estimate)}, SE = ${apaNumber(se)}, z = ${apaNumber(z)}, ${apaP(p)}`;
  const sentence = `${opening}, ${test}, ${symbol} = ${oddsText(oddsRatio)}, ${apaInterval(low, high, 95, oddsText)}.`;
  return { term, estimate, se, z, p, oddsRatio, low, high, sentence };
}

function firstLevelWords(factors: readonly ModelFactor[]): string {
  return cellWords(
    namesOfFactors(factors),
    factors.map(({ levels }) => itemAt(levels, 0)),
  );
}

function coefficientWords(effect: Effect, levels: readonly string[], heldFixed: readonly ModelFactor[]): string {
  const steps = effect.map(
    (factor, index) => `${cellWords([factor.name], levels.slice(index))} against ${factor.levels[0]}`,
  );
  const at = heldFixed.length > 0 ? `, at ${firstLevelWords(heldFixed)}` : "";
  return `For ${effect.length > 1 ? "the interaction of " : ""}${inWords(steps)}${at}`;
}

function ratioTest(fit: MixedFit, effect: Effect, owners: readonly Effect[]): LikelihoodRatioTest {
  const chiSquare = Math.max(0, 2 * (fit.logLikelihood - fit.without((index) => owners[index] === effect)));
  const df = owners.filter((owner) => owner === effect).length;
  const p = chiSquareTail(chiSquare, df);
  const test = `χ²(${df}) = ${apaNumber(chiSquare)}, ${apaP(p)}`;
  const sentence = `${effectVerdict(namesOfFactors(effect), p)} by a likelihood-ratio test, ${test}.`;
  return { effect: effectName(effect), factors: namesOfFactors(effect), chiSquare, df, p, sentence };
}

export function mixedModelOf(
  design: Design,
  kind: ModelKind,
  interactions: boolean,
  choiceWords: readonly string[] = ['"not chosen"', '"chosen"'],
): MixedModel {
  const { factors } = design;
  const model = MODEL_NAMES[kind];
  const { people, counts, values } = usableAnswers(design, kind);
  const paired = kind === "pair" ? pairedAnswers(people, factors) : null;
  const compared = paired ? comparedFactors(paired, factors) : factors;
  if (compared.length === 0) {
    const cause = `the two conditions of a pair never differ in ${inWords(namesOfFactors(factors))}`;
    throw new Untestable("wrong-kind", `There is no ${model}, as ${cause}.`);
  }
  const effects = effectsOf(factors).filter(
    (effect) => effect.some((factor) => compared.includes(factor)) && (effect.length === 1 || interactions),
  );
  // The fit is in weights that sum to zero, which the tests need. Its coefficients are then stated in R's default coding.
  const rows = effects.flatMap((effect) => effectWeights(factors, effect).map((row) => ({ effect, row })));
  if (rows.length > MOST_COEFFICIENTS) {
    const cause = `it would have ${rows.length} coefficients, over the limit of ${MOST_COEFFICIENTS}`;
    throw new Untestable("too-large", `There is no ${model}, as ${cause}. Try fewer factors, or main effects only.`);
  }
  const owners = rows.map(({ effect }) => effect);
  const weights = rows.map(({ row }) => row.map((weight) => weight * Math.sqrt(row.length)));
  const largest = interactions ? [factors] : effects;
  const answers =
    paired?.answers ?? people.map((own) => own.map(({ cell, value }) => ({ cell, category: values.indexOf(value) })));
  const moved = paired ? pairWeights(paired, weights, owners, model) : weights;
  if (paired) checkPairSeparation(paired, factors, largest, model);
  else
    checkSeparation(answers, factors, largest, {
      categories: kind === "rating" ? values.map(String) : choiceWords,
      model,
    });
  const fit = fitMixed(answers, counts, moved, model);

  const lessFirstCell = againstFirstLevels(factors, [], []).map((weight) => -weight);
  const cutPoints = values.slice(1).map((value, cut) => ({
    cut: `${values[cut]}|${value}`,
    ...combined(fit, weights, lessFirstCell, cut),
  }));
  const coefficients = effects.flatMap((effect) =>
    crossed(effect)
      .filter((places) => !places.includes(0))
      .map((places) => {
        const levels = namesOfLevels(effect, places);
        const term = effect.map(({ name }, index) => `${name}=${levels[index]}`).join(":");
        const { estimate, se } = combined(fit, weights, againstFirstLevels(factors, effect, places));
        const heldFixed = interactions ? factors.filter((factor) => !effect.includes(factor)) : [];
        return coefficient(term, estimate, se, coefficientWords(effect, levels, heldFixed));
      }),
  );
  if (paired) {
    const { estimate, se } = combined(fit, weights, [], 0);
    coefficients.unshift(coefficient("(intercept)", -estimate, se, "For the leaning to the first of a pair", "odds"));
  } else if (kind === "choice") {
    const { estimate, se } = itemAt(cutPoints, 0);
    coefficients.unshift(
      coefficient("(intercept)", -estimate, se, `For the intercept, at ${firstLevelWords(factors)}`, "odds"),
    );
  }
  const shared = inWords(namesOfFactors(factors.filter((factor) => !compared.includes(factor))));
  const crossing = shared
    ? `all interactions with ${compared.length > 1 ? "each other and with " : ""}${shared}`
    : "their interactions";
  const terms = `${inWords(namesOfFactors(compared))}${effects.length > compared.length ? `, ${crossing},` : ""}`;
  const whose = paired ? "each participant's leaning to the first of a pair" : "each participant";
  const fitted = `${counted(sum(counts), kind === "rating" ? "rating" : "choice")} by ${counted(answers.length, "participant")}`;
  const figures = `SD = ${apaNumber(fit.sd)}, log likelihood = ${apaNumber(fit.logLikelihood)}`;
  return {
    answers: sum(counts),
    participants: answers.length,
    logLikelihood: fit.logLikelihood,
    participantSd: fit.sd,
    coefficients,
    cutPoints: kind === "rating" ? cutPoints : [],
    tests: effects.map((effect) => ratioTest(fit, effect, owners)),
    sentence: `A ${model} with ${terms} and a random intercept for ${whose} was fitted to ${fitted} (logit link, adaptive Gauss-Hermite quadrature with 10 nodes), ${figures}.`,
  };
}

/** What a reader of the fitted model must know. */
export function mixedModelCaveats(design: Design, fitted: MixedModel, kind: ModelKind): string[] {
  const model = MODEL_NAMES[kind];
  const countOf = (answers: Design["answers"]) => sum(answers.map(({ length }) => length));
  const given = countOf(answersOf(design, kind));
  const [ties, unpaired] = [given - fitted.answers, kind === "pair" ? countOf(design.answers) - 2 * given : 0];
  const safer = kind === "choice" ? "the contrasts and rank tests" : "the ANOVA";
  const slopes = `The ${model} has no random slopes: it takes each effect to be equally large for everybody. Where people differ in an effect, its p values are too small and its intervals too narrow, so trust ${safer} where they disagree with it.`;
  const cancelled = namesOfFactors(design.factors).filter((name) =>
    fitted.tests.every(({ effect }) => effect !== name),
  );
  return [
    ofKind(design, "within").length > 0 && slopes,
    cancelled.length > 0 &&
      `The ${model} has no main effect of ${inWords(cancelled)}, in which the two conditions of a pair never differ.`,
    ties > 0 && `The ${model} leaves out ${counted(ties, "tie")}. Elsewhere a tie counts as half.`,
    unpaired > 0 &&
      `The ${model} leaves out ${counted(unpaired, "pair")} of which only one condition has every factor.`,
    fitted.participantSd === 0 &&
      `The ${model} finds that participants' ${kind === "pair" ? "leanings to the first of a pair" : "intercepts"} differ no more than by chance, so their standard deviation is 0.`,
  ].filter((caveat) => caveat !== false);
}
