import { itemAt } from "@/lib/arrays";
import { apaDf, apaNumber, apaP, apaShare, effectVerdict } from "./apa";
import { type CellMeans, marginWhere, scoresIn } from "./cell-means";
import { differenceVerdict, holmOver, holmWords, type NumberedSides } from "./contrasts";
import { friedman, kruskalWallis, type RankStatistic, rankSum, signedRank } from "./rank-statistics";
import type { Measure, ModelFactor, RankTest } from "./types";
import { Untestable } from "./untestable";

type Scores = readonly (readonly number[])[];

interface RankMethod {
  title: string;
  symbol: string;
  effectSize: string;
  run(levels: Scores): RankStatistic | null;
}

const RANK_METHODS: Record<RankTest["test"], RankMethod> = {
  friedman: { title: "Friedman's test", symbol: "χ²", effectSize: "Kendall's W", run: friedman },
  "kruskal-wallis": { title: "the Kruskal-Wallis test", symbol: "H", effectSize: "ε²", run: kruskalWallis },
  "signed-rank": {
    title: "Wilcoxon's signed-rank test",
    symbol: "V",
    effectSize: "rank-biserial r",
    run: (levels) => signedRank(itemAt(levels, 0), itemAt(levels, 1)),
  },
  "rank-sum": {
    title: "Wilcoxon's rank-sum test",
    symbol: "W",
    effectSize: "rank-biserial r",
    run: (levels) => rankSum(itemAt(levels, 0), itemAt(levels, 1)),
  },
};

function rankTestOf(levels: Scores, arePaired: boolean) {
  const [ofTwo, ofMore] = arePaired
    ? (["signed-rank", "friedman"] as const)
    : (["rank-sum", "kruskal-wallis"] as const);
  const test = levels.length === 2 ? ofTwo : ofMore;
  const result = RANK_METHODS[test].run(levels);
  return result && { test, participants: (arePaired ? itemAt(levels, 0) : levels.flat()).length, ...result };
}

function sentenceOf(verdict: string, result: NonNullable<ReturnType<typeof rankTestOf>>, pWords: string): string {
  const { test, statistic, df, participants, effectSize } = result;
  const method = RANK_METHODS[test];
  const figure = df === null ? ` = ${apaDf(statistic)}` : `(${df}) = ${apaNumber(statistic)}`;
  const size = `${method.effectSize} = ${apaShare(effectSize)}`;
  return `${verdict} by ${method.title}, ${method.symbol}${figure}, N = ${participants}, ${pWords}, ${size}.`;
}

/** On each participant's means over the other factors. */
export function factorRankTest(table: CellMeans, factor: ModelFactor): RankTest {
  const scoresAt = (own: string) =>
    scoresIn(
      table,
      marginWhere(table, (other, level) => other !== factor || level === own),
    );
  const result = rankTestOf(factor.levels.map(scoresAt), factor.kind === "within");
  if (!result)
    throw new Untestable("no-variation", `There is no rank test of ${factor.name}, as all of its ranks tie.`);
  const sentence = sentenceOf(effectVerdict([factor.name], result.p), result, apaP(result.p));
  return { effect: factor.name, contrast: null, ...result, pHolm: null, sentence };
}

export function contrastRankTests(compared: readonly NumberedSides[], planned: number, measure: Measure): RankTest[] {
  const tested = compared.flatMap(({ index, estimate, scores }) => {
    const result = scores && rankTestOf([scores.first, scores.second], scores.arePaired);
    return result ? { index, estimate, result } : [];
  });
  const corrected = holmOver(
    tested.map(({ result }) => result.p),
    planned,
  );
  return tested.map(({ index, estimate: { first, second }, result }, place) => {
    const pHolm = itemAt(corrected, place);
    const verdict = differenceVerdict(first, second, result.effectSize, pHolm, measure);
    const sentence = sentenceOf(verdict, result, holmWords(pHolm, planned));
    return { effect: `${first} against ${second}`, contrast: index, ...result, pHolm, sentence };
  });
}
