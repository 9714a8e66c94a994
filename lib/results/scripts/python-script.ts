import { basis, comparisonWriter } from "./comparisons";
import {
  helpersUsedBy,
  openingComment,
  type ScriptLevels,
  type ScriptOutline,
  type ScriptRun,
  type ScriptSection,
} from "./outline";
import { PYTHON_HELPERS } from "./python-helpers";

/** A string of JSON is one of Python too. */
const text = (value: string | null): string => (value === null ? "None" : JSON.stringify(value));

const list = (values: readonly (string | null)[]): string => `[${values.map(text).join(", ")}]`;

const dictionary = (levels: ScriptLevels): string =>
  `{${levels.map(([variable, own]) => `"${variable}": ${list(own)}`).join(", ")}}`;

const indented = (lines: readonly string[]): string[] => lines.map((line) => `    ${line}`);

/** Brackets with an item on each line. */
const block = (opening: string, items: readonly string[], closing: string): string[] => [
  opening,
  ...indented(items.map((item) => `${item},`)),
  closing,
];

function reader(outline: ScriptOutline): string {
  const { ratingsPath, tested, columns, hasInertText, conditions, isMatching, isLogarithmic } = outline;
  const restore = [
    "# An apostrophe was put before any text that a spreadsheet would run.",
    String.raw`apostrophe = r"^'(?=['\s]*[-=+@\t\r])"`,
    'rows.columns = rows.columns.str.replace(apostrophe, "", regex=True)',
    'rows = rows.replace(apostrophe, "", regex=True)',
  ];
  const frame = (own: string[]) =>
    block(
      "answers = pd.DataFrame({",
      [
        '"participant": rows["participant"]',
        ...columns.map(({ variable, column }) => `"${variable}": rows[${text(column)}]`),
        ...own,
      ],
      "})",
    );
  const stimulus = '"stimulus": rows["stimulus"]';
  const picked = '"value": (rows[scale] == rows["side"]).astype(float).where(rows[scale].notna())';
  const track = `tracks["family"]${isMatching ? ' + " against " + tracks["standardFamily"] + " " + tracks["standardLevel"]' : ""}`;
  const threshold = 'tracks["threshold"].astype(float)';
  const steps = {
    ratings: frame([stimulus, '"value": rows[scale].astype(float)']),
    choices: ["# 1 is a right answer.", ...frame([stimulus, picked])],
    wins: [
      "# A choice is a win (1) for one condition, and a loss (0) for the other.",
      ...frame([stimulus, '"other": rows["otherStimulus"]', picked]),
      'turned = answers.assign(stimulus=answers["other"], other=answers["stimulus"], value=1 - answers["value"])',
      "answers = pd.concat([answers, turned], ignore_index=True)",
      ...(conditions.factors.length > 0 ? [`conditions = ${list(conditions.stimuli)}`] : []),
      ...conditions.factors.map(
        ([variable, levels]) =>
          `answers["${variable}"] = answers["stimulus"].map(dict(zip(conditions, ${list(levels)})))`,
      ),
    ],
    thresholds: [
      "# The thresholds are Ghostlap's own fits. One that lies beyond its ladder is empty.",
      'tracks = read_text(f"results/tables/{scale}-tracks.csv")',
      'tracks = tracks[tracks["finished"] == "true"].reset_index()',
      'rows = tracks[["participant"]].merge(rows.drop_duplicates("participant"), how="left")',
      ...frame([`"track": ${track}`, `"value": ${isLogarithmic ? `np.log2(${threshold})` : threshold}`]),
      'answers["stimulus"] = answers["track"]',
    ],
  }[tested];
  return [
    "def read_text(path):",
    ...indented([
      'rows = pd.read_csv(path, dtype=str, keep_default_na=False, na_values=[""])',
      ...(hasInertText ? restore : []),
      "return rows",
    ]),
    "\n\ndef read_answers(scale):",
    ...indented([
      `rows = read_text(${text(ratingsPath)})`,
      'rows = rows[(rows["kind"] == "test") & (rows["excluded"] == "false")]',
      ...steps,
      'return answers.dropna(subset=["value"])',
    ]),
  ].join("\n");
}

const compare = comparisonWriter(dictionary);

function runLines(id: string, run: ScriptRun): (string | false)[] {
  const { standing, between, within, mixed, ranked, contrasts, pairwise, equivalences } = run;
  const report = (name: string, table: string) => `report("${id}-${standing}-${name}", ${table})`;
  const factors = Object.entries({ between, within }).flatMap(([kind, own]) =>
    own.length > 0 ? `${kind}=${dictionary(own)}` : [],
  );
  const contrasted = [
    ...contrasts.map(compare),
    ...pairwise.map(
      ({ variable, levels, inModel }) => `*every_pair(${basis(inModel).join(", ")}, "${variable}", ${list(levels)})`,
    ),
  ];
  return [
    `\n# ${id}: the ${standing} tests`,
    mixed !== null && `# statsmodels cannot fit the ${mixed.kind} mixed model by maximum likelihood. analysis.R does.`,
    run.needsCellMeans && block("model = Model(", ["answers", ...factors], ")").join("\n"),
    run.hasAnova && report("anova", "anova_table(model)"),
    run.hasMeans && report("cell-means", "cell_means(model)"),
    ranked.length > 0 && report("rank-tests", `[rank_test(model, effect) for effect in ${list(ranked)}]`),
    contrasted.length > 0 &&
      report("contrasts", block(`contrast_table(${run.contrastCount}, [`, contrasted, "])").join("\n")),
    equivalences.length > 0 &&
      report(
        "equivalence-tests",
        block(
          "[",
          equivalences.map((each) => `equivalence(${each.margin}, ${compare(each)})`),
          "]",
        ).join("\n"),
      ),
  ];
}

function sectionLines({ id, hasScores, hasPairScores, curves, runs }: ScriptSection): string {
  const lines = [
    `# ${id}`,
    `answers = read_answers("${id}")`,
    hasScores && `report("${id}-scores", scores(answers))`,
    hasPairScores && `report("${id}-pair-scores", pair_scores(answers))`,
    ...(curves
      ? [
          ...block(
            "curves = [",
            curves.families.map(({ name, sign }) => `Curve(answers, ${text(name)}, sign=${sign})`),
            "]",
          ),
          `report("${id}-thresholds", thresholds(curves, ${curves.criterion}))`,
          curves.hasEquivalents && `report("${id}-equivalents", equivalents(curves))`,
        ]
      : []),
    ...runs.flatMap((run) => runLines(id, run)),
  ];
  return lines.filter(Boolean).join("\n");
}

const REPORT = String.raw`results = {}


def report(name, table):
    results[name] = pd.DataFrame(table)
    print(f"\n{name}\n{results[name].to_string(index=False, float_format='{:.4g}'.format)}")`;

const IMPORTS = {
  functools: "import functools",
  itertools: "import itertools",
  math: "import math",
  np: "import numpy as np",
  pd: "import pandas as pd",
  linalg: "from scipy import linalg",
  stats: "from scipy import stats",
  connected_components: "from scipy.sparse.csgraph import connected_components",
  Binomial: "from statsmodels.genmod.families import Binomial",
  GLM: "from statsmodels.genmod.generalized_linear_model import GLM",
  multipletests: "from statsmodels.stats.multitest import multipletests",
};

export function pythonScript(outline: ScriptOutline): string {
  const body = outline.sections.map(sectionLines).join("\n\n") || 'print("There are no answers to analyse.")';
  const code = [REPORT, reader(outline), ...helpersUsedBy(body, PYTHON_HELPERS), body].join("\n\n\n");
  const imports = Object.entries(IMPORTS).flatMap(([name, line]) =>
    helpersUsedBy(code, { [name]: line }).length > 0 ? line : [],
  );
  const opening = `${openingComment(outline, "python3 analysis.py")}\n# It needs: pip install pandas scipy statsmodels`;
  return `${opening}\n\n${imports.join("\n")}\n\n${code}\n`;
}
