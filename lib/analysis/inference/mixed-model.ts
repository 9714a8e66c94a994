import { itemAt } from "@/lib/arrays";
import { dot, type Matrix, times } from "@/lib/maths/matrix";
import { sum, Z_95 } from "@/lib/maths/summary";
import { chiSquareTail, twoSidedZ } from "@/lib/maths/tails";
import { counted } from "../wording";
import { apaInterval, apaNumber, apaP, cellWords, effectVerdict, inWords } from "./apa";
import { cellCount, crossed, type Design, namesOfFactors, namesOfLevels, ofKind } from "./design";
import { type Effect, effectName, effectsOf, effectWeights } from "./effects";
import { fitMixed, type MixedFit } from "./mixed-fit";
import { checkSeparation } from "./separation";
import type { LikelihoodRatioTest, MixedModel, ModelCoefficient, ModelFactor, Outcome } from "./types";
import { Untestable } from "./untestable";

/** A scale of 0 to 100 in steps of 5. Anything finer is a slider, for which the ANOVA serves. */
const MOST_CATEGORIES = 21;
const MOST_COEFFICIENTS = 150;

const MODEL_NAMES = { rating: "cumulative link mixed model", choice: "logistic mixed model" };

const isTie = (value: number): boolean => value !== 0 && value !== 1;

/** The answers as categories. Ratings that nobody gave are none, as in R. */
function categorised(design: Design, outcome: Outcome) {
  const model = MODEL_NAMES[outcome];
  const people = design.answers
    .map((own) => own.filter(({ value }) => outcome === "rating" || !isTie(value)))
    .filter((own) => own.length > 0);
  const values = [...new Set(people.flatMap((own) => own.map(({ value }) => value)))].sort((one, other) => one - other);
  if (values.length < 2) throw new Untestable("no-variation", `There is no ${model}, as the answers do not vary.`);
  if (values.length > MOST_CATEGORIES) {
    const cause = `the ratings take ${values.length} values, and it is for scales of up to ${MOST_CATEGORIES} points`;
    throw new Untestable("too-large", `There is no ${model}, as ${cause}.`);
  }
  if (people.length < 2 || people.every((own) => own.length < 2)) {
    const cause = "a random intercept needs several participants, and more than one answer from some of them";
    throw new Untestable("too-few", `There is no ${model}, as ${cause}.`);
  }
  if (new Set(people.flatMap((own) => own.map(({ cell }) => cell))).size < cellCount(design.factors))
    throw new Untestable("empty-cell", `There is no ${model}, as a cell has nothing but ties.`);
  const answers = people.map((own) => own.map(({ cell, value }) => ({ cell, category: values.indexOf(value) })));
  const counts = values.map((_, category) =>
    sum(answers.map((own) => own.filter((answer) => answer.category === category).length)),
  );
  return { answers, counts, values };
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

export function mixedModelOf(design: Design, outcome: Outcome, interactions: boolean): MixedModel {
  const { factors } = design;
  const model = MODEL_NAMES[outcome];
  const { answers, counts, values } = categorised(design, outcome);
  const effects = effectsOf(factors).filter(({ length }) => length === 1 || (length > 1 && interactions));
  // The fit is in weights that sum to zero, which the tests need. Its coefficients are then stated in R's default coding.
  const rows = effects.flatMap((effect) => effectWeights(factors, effect).map((row) => ({ effect, row })));
  if (rows.length > MOST_COEFFICIENTS) {
    const cause = `it would have ${rows.length} coefficients, over the limit of ${MOST_COEFFICIENTS}`;
    throw new Untestable("too-large", `There is no ${model}, as ${cause}. Try fewer factors, or main effects only.`);
  }
  const categories = outcome === "rating" ? values.map(String) : ['"not chosen"', '"chosen"'];
  checkSeparation(answers, factors, interactions ? [factors] : effects, { categories, model });
  const weights = rows.map(({ row }) => row.map((weight) => weight * Math.sqrt(row.length)));
  const fit = fitMixed(answers, counts, weights, model);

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
  if (outcome === "choice") {
    const { estimate, se } = itemAt(cutPoints.splice(0), 0);
    coefficients.unshift(
      coefficient("(intercept)", -estimate, se, `For the intercept, at ${firstLevelWords(factors)}`, "odds"),
    );
  }
  const owners = rows.map(({ effect }) => effect);
  const terms = `${inWords(namesOfFactors(factors))}${effects.length > factors.length ? ", their interactions," : ""}`;
  const fitted = `${counted(sum(counts), outcome)} by ${counted(answers.length, "participant")}`;
  const figures = `SD = ${apaNumber(fit.sd)}, log likelihood = ${apaNumber(fit.logLikelihood)}`;
  return {
    answers: sum(counts),
    participants: answers.length,
    logLikelihood: fit.logLikelihood,
    participantSd: fit.sd,
    coefficients,
    cutPoints,
    tests: effects.map((effect) => ratioTest(fit, effect, owners)),
    sentence: `A ${model} with ${terms} and a random intercept for each participant was fitted to ${fitted} (logit link, adaptive Gauss-Hermite quadrature with 10 nodes), ${figures}.`,
  };
}

/** What a reader of the fitted model must know. */
export function mixedModelCaveats(design: Design, fitted: MixedModel, outcome: Outcome): string[] {
  const model = MODEL_NAMES[outcome];
  const ties = sum(design.answers.map(({ length }) => length)) - fitted.answers;
  const safer = outcome === "rating" ? "the ANOVA" : "the contrasts and rank tests";
  const slopes = `The ${model} has no random slopes: it takes each effect to be equally large for everybody. Where people differ in an effect, its p values are too small and its intervals too narrow, so trust ${safer} where they disagree with it.`;
  return [
    ...(ofKind(design, "within").length > 0 ? [slopes] : []),
    ...(ties > 0 ? [`The ${model} leaves out ${counted(ties, "tie")}. Elsewhere a tie counts as half.`] : []),
    ...(fitted.participantSd === 0
      ? [`The ${model} finds no difference between participants beyond chance, so their deviation is 0.`]
      : []),
  ];
}
