import type { ReactNode } from "react";
import type { TableColumn } from "@/components/ui/table";
import { apaDf } from "@/lib/analysis/inference/apa";
import { cutPointSentences } from "@/lib/analysis/inference/tables";
import type {
  AnovaEffect,
  ContrastResult,
  EquivalenceResult,
  EstimatedDifference,
  LikelihoodRatioTest,
  MarginalMean,
  MixedModel,
  ModelCoefficient,
  RankTest,
} from "@/lib/analysis/inference/types";
import type { DependentVariable } from "@/lib/design/tests/dependent-variables";
import { decimals, figures, NOTHING, probability } from "@/lib/results/format";
import { tablesOfRun } from "@/lib/results/inference/tables";
import type { TestRun } from "@/lib/results/inference/types";
import { named, numeric, SavedTable, text } from "../parts";
import { Sentences } from "./sentences";

export interface RunProps {
  variable: Pick<DependentVariable, "id" | "tested" | "measure">;
  run: Pick<TestRun, "standing" | "inference">;
}

interface RunTableProps<Row> extends RunProps {
  name: string;
  rows: readonly Row[];
  columns: TableColumn<Row>[];
  sentences: readonly { sentence: string }[];
  /** Whether the sentences are too many, or too seldom wanted, to be shown unasked. */
  foldsSentences?: boolean;
  caption?: string;
}

function RunTable<Row>({ variable, run, name, sentences, foldsSentences, ...table }: RunTableProps<Row>): ReactNode {
  const file = named(tablesOfRun(run), `${run.standing}-${name}`);
  const controls = <Sentences of={sentences} shownAtFirst={foldsSentences ? 0 : undefined} />;
  return (
    <SavedTable
      {...table}
      of={variable.id}
      file={file}
      title={`${file?.title} (${run.standing})`}
      controls={controls}
    />
  );
}

const span = ({ low, high }: { low: number; high: number }, format = decimals) => `${format(low)} to ${format(high)}`;
const effectName = ({ factors }: { factors: string[] }) => factors.join(" × ");

const BASES: Record<EstimatedDifference["basis"], string> = {
  model: "marginal means",
  paired: "paired",
  welch: "Welch",
};

const sides = <Row extends EstimatedDifference>(): TableColumn<Row>[] => [
  text("First", ({ first }) => first),
  text("Second", ({ second }) => second),
  text("Test", ({ basis }) => BASES[basis]),
  numeric("People", ({ participants }) => participants),
  numeric("Difference", ({ difference }) => decimals(difference)),
];

export function AnovaTable(props: RunProps): ReactNode {
  const { anova } = props.run.inference;
  return (
    <RunTable<AnovaEffect>
      {...props}
      name="anova"
      rows={anova}
      sentences={anova}
      caption="Type III, on each participant's mean in each cell. The corrected p, which the sentences give, has its degrees of freedom multiplied by Greenhouse and Geisser's ε."
      columns={[
        text("Effect", effectName),
        numeric("df", ({ df1, df2 }) => `${df1}, ${df2}`),
        numeric("F", ({ F }) => decimals(F)),
        numeric("p", ({ p }) => probability(p)),
        numeric("ε", ({ epsilon }) => decimals(epsilon)),
        numeric("Corrected p", ({ pCorrected }) => probability(pCorrected)),
        numeric("Generalised η²", ({ generalisedEta2 }) => generalisedEta2.toFixed(3)),
      ]}
    />
  );
}

export function ComparisonTables(props: RunProps): ReactNode {
  const { contrasts, equivalenceTests } = props.run.inference;
  return (
    <>
      <RunTable<ContrastResult>
        {...props}
        name="contrasts"
        rows={contrasts}
        sentences={contrasts}
        caption="First less second. The intervals are not corrected. A difference that is not significant may still be large enough to matter: only an equivalence test can show that it is small."
        columns={[
          ...sides(),
          numeric("95% interval", (row) => span(row)),
          numeric("t", ({ t }) => decimals(t)),
          numeric("df", ({ df }) => apaDf(df)),
          numeric("p", ({ p }) => probability(p)),
          numeric("p after Holm", ({ pHolm }) => probability(pHolm)),
        ]}
      />
      <RunTable<EquivalenceResult>
        {...props}
        name="equivalence-tests"
        rows={equivalenceTests}
        sentences={equivalenceTests}
        caption="Two one-sided tests. Equivalence is shown when the whole 90% interval lies within the margin. Where it is not shown, the two may be equivalent or not."
        columns={[
          ...sides(),
          numeric("90% interval", (row) => span(row)),
          numeric("Margin", ({ margin }) => `±${margin}`),
          numeric("p", ({ p }) => probability(p)),
          text("Equivalence", ({ equivalent }) => (equivalent ? "shown" : "not shown")),
        ]}
      />
    </>
  );
}

function mixedModelOf({ inference: { ordinal, logistic } }: RunProps["run"]): [kind: string, model: MixedModel | null] {
  return ordinal ? ["ordinal", ordinal] : ["logistic", logistic];
}

export function RatioTestTable(props: RunProps): ReactNode {
  const [kind, model] = mixedModelOf(props.run);
  if (!model) return null;
  return (
    <RunTable<LikelihoodRatioTest>
      {...props}
      name={`${kind}-tests`}
      rows={model.tests}
      sentences={[model, ...model.tests]}
      caption={`Each effect is dropped in turn from the ${kind} model, which has no random slopes.`}
      columns={[
        text("Effect", effectName),
        numeric("χ²", ({ chiSquare }) => decimals(chiSquare)),
        numeric("df", ({ df }) => df),
        numeric("p", ({ p }) => probability(p)),
      ]}
    />
  );
}

const RANK_TESTS: Record<RankTest["test"], string> = {
  friedman: "Friedman's χ²",
  "kruskal-wallis": "Kruskal-Wallis H",
  "signed-rank": "Wilcoxon's signed-rank V",
  "rank-sum": "Wilcoxon's rank-sum W",
};

export function RankTable(props: RunProps): ReactNode {
  const { rankTests } = props.run.inference;
  return (
    <RunTable<RankTest>
      {...props}
      name="rank-tests"
      rows={rankTests}
      sentences={rankTests}
      caption="On the ranks of each participant's means, so they assume no normal distribution."
      columns={[
        text("Of", ({ effect }) => effect),
        text("Test", ({ test }) => RANK_TESTS[test]),
        numeric("People", ({ participants }) => participants),
        numeric("Statistic", ({ statistic }) => apaDf(statistic)),
        numeric("df", ({ df }) => df ?? NOTHING),
        numeric("p", ({ p }) => probability(p)),
        numeric("p after Holm", ({ pHolm }) => probability(pHolm)),
      ]}
    />
  );
}

export function EstimateTables(props: RunProps): ReactNode {
  const { marginalMeans } = props.run.inference;
  const { tested, measure } = props.variable;
  const [kind, model] = mixedModelOf(props.run);
  const favoured = kind === "ordinal" ? "higher ratings" : `a higher ${measure?.name ?? "share chosen"}`;
  return (
    <>
      <RunTable<MarginalMean & { factors: string[] }>
        {...props}
        name="marginal-means"
        rows={marginalMeans.flatMap(({ factors, means }) => means.map((mean) => ({ factors, ...mean })))}
        sentences={marginalMeans}
        foldsSentences
        caption="Each is averaged over the model's other factors, with every cell counting alike."
        columns={[
          text("Factor", effectName),
          text("Level", ({ levels }) => levels.join(" × ")),
          numeric("Mean", ({ mean }) => decimals(mean)),
          numeric("95% interval", (row) => span(row)),
        ]}
      />
      <RunTable<ModelCoefficient>
        {...props}
        name={`${kind}-coefficients`}
        rows={model?.coefficients ?? []}
        sentences={model?.coefficients ?? []}
        foldsSentences
        caption={`Log odds, against the first level of each factor. An odds ratio above 1 means ${favoured}.${tested === "wins" ? " The intercept is the leaning to the first of a pair, whatever it shows." : ""}`}
        columns={[
          text("Term", ({ term }) => term),
          numeric("Estimate", ({ estimate }) => decimals(estimate)),
          numeric("Standard error", ({ se }) => decimals(se)),
          numeric("p", ({ p }) => probability(p)),
          numeric("Odds ratio", ({ oddsRatio }) => figures(oddsRatio)),
          numeric("95% interval", (row) => span(row, figures)),
        ]}
      />
      <RunTable<MixedModel["cutPoints"][number]>
        {...props}
        name="ordinal-cut-points"
        rows={model?.cutPoints ?? []}
        sentences={model ? cutPointSentences(model) : []}
        foldsSentences
        columns={[
          text("Between the ratings", ({ cut }) => cut.replace("|", " and ")),
          numeric("Log odds", ({ estimate }) => decimals(estimate)),
          numeric("Standard error", ({ se }) => decimals(se)),
        ]}
      />
    </>
  );
}
