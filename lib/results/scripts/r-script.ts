import { basis, comparisonWriter } from "./comparisons";
import {
  helpersUsedBy,
  openingComment,
  type ScriptLevels,
  type ScriptOutline,
  type ScriptRun,
  type ScriptSection,
} from "./outline";
import { R_HELPERS } from "./r-helpers";

/** Bytes, and not `\u`, so that it equals the file's text in any locale. R refuses some invisible characters as they are. */
function text(value: string | null): string {
  const asBytes = (character: string) =>
    [...new TextEncoder().encode(character)].map((byte) => `\\x${byte.toString(16).padStart(2, "0")}`).join("");
  return value === null
    ? "NA"
    : `"${value.replace(/["\\]/g, "\\$&").replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, asBytes)}"`;
}

const vector = (values: readonly (string | null)[]): string =>
  values.length === 1 ? text(values[0] ?? null) : `c(${values.map(text).join(", ")})`;

const list = (levels: ScriptLevels): string =>
  `list(${levels.map(([variable, own]) => `${variable} = ${vector(own)}`).join(", ")})`;

/** A call with an argument on each line. */
const call = (opening: string, lines: readonly string[], closing = ")"): string =>
  `${opening}\n${lines.map((line) => `  ${line}`).join(",\n")}\n${closing}`;

function reader(outline: ScriptOutline): string {
  const { ratingsPath, tested, columns, hasInertText, conditions, isMatching, isLogarithmic } = outline;
  const restore = [
    "# An apostrophe was put before any text that a spreadsheet would run.",
    String.raw`restore <- function(text) sub("^'(?=['\\s]*[-=+@\\t\\r])", "", text, perl = TRUE)`,
    "rows[] <- lapply(rows, restore)",
    "names(rows) <- restore(names(rows))",
  ];
  const frame = (own: string[]) => [
    "answers <- data.frame(",
    ...[
      "participant = rows$participant",
      ...columns.map(({ variable, column }) => `${variable} = rows[[${text(column)}]]`),
      ...own,
    ].map((line, at, { length }) => `  ${line}${at < length - 1 ? "," : ""}`),
    ")",
  ];
  const picked = "value = as.numeric(rows[[scale]] == rows$side)";
  const track = isMatching
    ? 'paste(tracks$family, "against", tracks$standardFamily, tracks$standardLevel)'
    : "tracks$family";
  const steps = {
    ratings: frame(["stimulus = rows$stimulus", "value = as.numeric(rows[[scale]])"]),
    choices: ["# 1 is a right answer.", ...frame(["stimulus = rows$stimulus", picked])],
    wins: [
      "# A choice is a win (1) for one condition, and a loss (0) for the other.",
      "# Both have its number in `pair`, which is negative for the one that was shown second.",
      ...frame([
        "stimulus = rows$stimulus",
        "other = rows$otherStimulus",
        'pair = ifelse(rows$side == "1", 1, -1) * seq_len(nrow(rows))',
        picked,
      ]),
      "answers <- rbind(answers, transform(answers, stimulus = other, other = stimulus, pair = -pair, value = 1 - value))",
      ...(conditions.factors.length > 0 ? [`condition <- match(answers$stimulus, ${vector(conditions.stimuli)})`] : []),
      ...conditions.factors.map(([variable, levels]) => `answers$${variable} <- ${vector(levels)}[condition]`),
    ],
    thresholds: [
      "# The thresholds are Ghostlap's own fits. One that lies beyond its ladder is empty.",
      'tracks <- read_text(paste0("results/tables/", scale, "-tracks.csv"))',
      'tracks <- tracks[tracks$finished == "true", ]',
      "rows <- rows[match(tracks$participant, rows$participant), ]",
      ...frame([
        `track = ${track}`,
        `value = ${isLogarithmic ? "log2(as.numeric(tracks$threshold))" : "as.numeric(tracks$threshold)"}`,
      ]),
      "answers$stimulus <- answers$track",
    ],
  }[tested];
  const define = (head: string, lines: string[]) => `${head} {\n${lines.map((line) => `  ${line}\n`).join("")}}`;
  return [
    define("read_text <- function(path)", [
      `${hasInertText ? "rows <- " : ""}read.csv(path, colClasses = "character", check.names = FALSE, na.strings = "")`,
      ...(hasInertText ? [...restore, "rows"] : []),
    ]),
    define("read_answers <- function(scale)", [
      `rows <- read_text(${text(ratingsPath)})`,
      'rows <- rows[rows$kind == "test" & rows$excluded == "false", ]',
      ...steps,
      "answers[!is.na(answers$value), ]",
    ]),
  ].join("\n\n");
}

const compare = comparisonWriter(list);

function mixedModelLines(
  { kind, isOfPairs }: NonNullable<ScriptRun["mixed"]>,
  terms: string,
  report: (name: string, table: string) => string,
): string[] {
  if (!isOfPairs) {
    return [
      `fit <- fit_${kind}(${terms}, model$data)`,
      report(`${kind}-coefficients`, "coefficient_table(fit)"),
      report(`${kind}-tests`, `ratio_tests(model, ${terms}, fit, fit_${kind})`),
    ];
  }
  return [
    "choices <- choices_of(model, answers)",
    `choices$data$x <- differences(choices, ${terms}, "contr.treatment")`,
    "fit <- fit_logistic(~x, choices$data)",
    report("logistic-coefficients", 'coefficient_table(fit, c("(Intercept)", colnames(choices$data$x)))'),
    report("logistic-tests", `ratio_tests(choices, ${terms}, fit, fit_logistic, differences)`),
  ];
}

function runLines(id: string, run: ScriptRun): (string | false)[] {
  const { standing, between, within, mixed, ranked, contrasts, pairwise, equivalences } = run;
  const report = (name: string, table: string) => `report("${id}-${standing}-${name}", ${table})`;
  const factors = Object.entries({ between, within }).flatMap(([kind, own]) =>
    own.length > 0 ? `${kind} = ${list(own)}` : [],
  );
  const terms = `~ ${[...between, ...within].map(([variable]) => variable).join(mixed?.interactions ? " * " : " + ")}`;
  const contrasted = [
    ...contrasts.map(compare),
    ...pairwise.map(
      ({ variable, levels, inModel }) => `every_pair(${basis(inModel).join(", ")}, "${variable}", ${vector(levels)})`,
    ),
  ];
  return [
    `\n# ${id}: the ${standing} tests`,
    (run.needsCellMeans || mixed !== null) && call("model <- model_of(", ["answers", ...factors]),
    run.needsCellMeans && "model <- with_cell_means(model)",
    run.hasAnova && report("anova", "anova_table(model)"),
    run.hasMeans && report("cell-means", "cell_means(model)"),
    ranked.length > 0 &&
      report("rank-tests", `rbind(${ranked.map((variable) => `rank_test(model, "${variable}")`).join(", ")})`),
    ...(mixed ? mixedModelLines(mixed, terms, report) : []),
    contrasted.length > 0 &&
      report("contrasts", call("contrast_table(", [`count = ${run.contrastCount}`, ...contrasted])),
    equivalences.length > 0 &&
      report(
        "equivalence-tests",
        call(
          "rbind(",
          equivalences.map((each) => `equivalence(${each.margin}, ${compare(each)})`),
        ),
      ),
  ];
}

function sectionLines({ id, hasScores, hasPairScores, curves, runs }: ScriptSection): string {
  const lines = [
    `# ${id}`,
    `answers <- read_answers("${id}")`,
    hasScores && `report("${id}-scores", scores(answers))`,
    hasPairScores && `report("${id}-pair-scores", pair_scores(answers))`,
    ...(curves
      ? [
          call(
            "curves <- list(",
            curves.families.map(({ name, sign }) => `curve_of(answers, ${text(name)}, sign = ${sign})`),
          ),
          `report("${id}-thresholds", thresholds(curves, ${curves.criterion}))`,
          curves.hasEquivalents && `report("${id}-equivalents", equivalents(curves))`,
        ]
      : []),
    ...runs.flatMap((run) => runLines(id, run)),
  ];
  return lines.filter(Boolean).join("\n");
}

const REPORT = String.raw`options(width = 160)
results <- list()
report <- function(name, table) {
  results[[name]] <<- table
  cat("\n", name, "\n", sep = "")
  print(table, digits = 4, row.names = FALSE)
}`;

export function rScript(outline: ScriptOutline): string {
  const body = outline.sections.map(sectionLines).join("\n\n") || 'cat("There are no answers to analyse.\\n")';
  const helpers = helpersUsedBy(body, R_HELPERS);
  const packages = ["afex", "emmeans", "ordinal", "lme4"].filter((name) =>
    helpers.some((each) => each.includes(`${name}::`)),
  );
  const needs = packages.length > 0 ? `\n# It needs: install.packages(${vector(packages)})` : "";
  return `${[openingComment(outline, "Rscript analysis.R") + needs, REPORT, reader(outline), ...helpers, body].join("\n\n")}\n`;
}
