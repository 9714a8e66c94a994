import { sum } from "@/lib/maths/summary";
import { counted, listSome } from "../wording";
import { anovaOf } from "./anova";
import { inWords } from "./apa";
import { cellMeansOf, incompleteParticipants } from "./cell-means";
import { checkInferenceOptions } from "./check-options";
import { contrastsOf, equivalenceOf } from "./contrasts";
import { checkDesign, designOf, levelIn, namesOfFactors, orderedLevels } from "./design";
import { marginalMeansOf } from "./marginal-means";
import { type ModelKind, mixedModelCaveats, mixedModelOf } from "./mixed-model";
import { contrastRankTests, factorRankTest } from "./rank-tests";
import { compareSides } from "./sides";
import {
  type DesignSummary,
  type Inference,
  type InferenceOptions,
  type Measure,
  MODEL_TESTS,
  type Observation,
  type Outcome,
  type PlannedContrast,
  type Untested,
} from "./types";
import { attemptsNotedIn, Untestable } from "./untestable";

const MOST_PAIRWISE_LEVELS = 30;

function everyPairOf(name: string, observations: readonly Observation[], options: InferenceOptions): PlannedContrast[] {
  const levels = orderedLevels(
    name,
    new Set(observations.flatMap(({ factors }) => levelIn(factors, name) ?? [])),
    options,
  );
  const refusal = `The pairs of ${name} are not compared, as it has ${counted(levels.length, "level")}`;
  if (levels.length < 2) throw new Untestable("one-level", `${refusal}.`);
  if (levels.length > MOST_PAIRWISE_LEVELS)
    throw new Untestable("too-large", `${refusal}, over the limit of ${MOST_PAIRWISE_LEVELS}.`);
  return levels.flatMap((first, index) =>
    levels.slice(index + 1).map((second) => ({ first: { [name]: first }, second: { [name]: second } })),
  );
}

function leftOutCaveats(
  { factors, answers, answersWithoutFactors, participants, incomplete }: DesignSummary,
  hasMixedModel: boolean,
): string[] {
  const names = inWords(namesOfFactors(factors)).replace(/ and (?!.* and )/, " or ");
  const lacking = `The model leaves out ${counted(answersWithoutFactors, "answer")} with no level of ${names}.`;
  const who = `${incomplete.length} of ${counted(participants, "participant")} for a missing cell (${listSome(incomplete)})`;
  return [
    ...(answersWithoutFactors > 0 && answers > 0 ? [lacking] : []),
    ...(incomplete.length > 0
      ? [`The tests on cell means leave out ${who}.${hasMixedModel ? " The mixed model keeps them." : ""}`]
      : []),
  ];
}

/** Every test that the options ask for. What the answers do not allow is in `untested`, and only bad options throw. */
export function infer(
  observations: readonly Observation[],
  options: InferenceOptions,
  outcome: Outcome = "rating",
): Inference {
  checkInferenceOptions(options);
  const { tests = MODEL_TESTS, pairwise = [], equivalences = [], interactions = true } = options;
  const measure: Measure = options.measure ?? { name: outcome === "rating" ? "rating" : "share chosen" };
  const kind: ModelKind = observations.some(({ shownBefore }) => shownBefore) ? "pair" : outcome;
  const untested: Untested[] = [];
  const attempt = attemptsNotedIn(untested);

  const design = designOf(observations, options);
  const model = design.factors.length > 0 ? attempt({ test: "design" }, () => checkDesign(design)) : null;
  const planned = [
    ...(options.contrasts ?? []),
    ...[...new Set(pairwise)].flatMap(
      (name) => attempt({ test: "contrast" }, () => everyPairOf(name, observations, options)) ?? [],
    ),
  ];
  const onMeans = tests.find((test) => test !== "mixed-model" && (test !== "anova" || kind !== "choice"));
  const needsMeans = onMeans !== undefined || planned.length + equivalences.length > 0;
  const table = model && needsMeans ? attempt({ test: onMeans ?? "means" }, () => cellMeansOf(model)) : null;
  const anova = table && kind !== "choice" && tests.includes("anova") ? anovaOf(table, attempt) : [];
  const mixed =
    model && tests.includes("mixed-model")
      ? attempt({ test: "mixed-model" }, () => mixedModelOf(model, kind, interactions, measure.answers))
      : null;

  const compare = <Contrast extends PlannedContrast>(test: Untested["test"], contrasts: readonly Contrast[]) =>
    contrasts.flatMap((contrast, index) => {
      const sides = attempt({ test, index }, () => compareSides(observations, table, options, contrast));
      return sides ? { ...sides, index, contrast } : [];
    });
  const [contrasted, matched] = [compare("contrast", planned), compare("equivalence", equivalences)];
  const rankTests = () => [
    ...design.factors.flatMap(
      (factor) => (table && attempt({ test: "ranks" }, () => factorRankTest(table, factor))) ?? [],
    ),
    ...contrastRankTests(contrasted, planned.length, measure),
  ];

  const answers = sum(design.answers.map(({ length }) => length));
  const summary: DesignSummary = {
    outcome,
    factors: design.factors,
    answers,
    participants: design.participants.length,
    answersWithoutFactors: observations.length - answers,
    incomplete: model && needsMeans ? incompleteParticipants(model) : [],
  };
  const caveats = [
    ...leftOutCaveats(summary, mixed !== null),
    ...[...contrasted, ...matched].flatMap(({ caveat }) => caveat ?? []),
    ...(mixed ? mixedModelCaveats(design, mixed, kind) : []),
  ];
  return {
    design: summary,
    anova,
    ordinal: kind === "rating" ? mixed : null,
    logistic: kind === "rating" ? null : mixed,
    marginalMeans: table && tests.includes("means") ? marginalMeansOf(table, measure) : [],
    contrasts: contrastsOf(contrasted, planned.length, measure),
    equivalenceTests: matched.map((sides) => equivalenceOf(sides, sides.contrast.margin, measure)),
    rankTests: tests.includes("ranks") ? rankTests() : [],
    untested,
    caveats: [...new Set(caveats)],
  };
}
