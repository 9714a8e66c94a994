import { inferenceSentences } from "@/lib/analysis/inference/tables";
import { tableAsCsv } from "@/lib/tables/write-table";
import type { DataSet } from "../data-set";
import { markdownText } from "../markdown-text";
import { marked } from "../marked-table";
import { preregistrationDocument } from "../preregistration-document";
import { outlineScripts } from "../scripts/outline";
import { pythonScript } from "../scripts/python-script";
import { rScript } from "../scripts/r-script";
import { runsOf } from "./describe-tests";
import { tablesOfRun } from "./tables";
import type { StudyTests } from "./types";

/** Every test as a sentence, with what a reader of it must know. */
function testsReport(all: StudyTests): string {
  const list = (sentences: readonly string[]) => sentences.map((each) => `- ${markdownText(each)}`).join("\n");
  const sections = runsOf(all).flatMap(({ variable, standing, inference }) => [
    `## ${markdownText(variable.name)}: ${standing} tests`,
    list([...inferenceSentences(inference), ...inference.untested.map(({ sentence }) => sentence)]) ||
      "There are none.",
    ...inference.caveats.map(markdownText),
  ]);
  const origin = all.simulated
    ? "These ratings are simulated: no person took part."
    : `These are the ${all.stage} ratings.`;
  return `${["# Statistical tests", origin, ...new Set(all.variables.flatMap(({ note }) => note ?? [])), ...sections].join("\n\n")}\n`;
}

/** All that a data set holds of its tests, by path. */
export function testFiles(dataSet: DataSet, tests: StudyTests): [path: string, text: string][] {
  const { title, results, versions } = dataSet;
  const outline = outlineScripts(dataSet, tests);
  const tables = runsOf(tests).flatMap((run) =>
    tablesOfRun(run).map((table): [string, string] => [
      `results/tests/${run.variable.id}-${table.name}.csv`,
      tableAsCsv(marked(table, { stage: results.stage })),
    ]),
  );
  const documents = versions.flatMap(({ number, hash, protocol }): [string, string][] =>
    protocol.preregistration
      ? [[`documentation/preregistration-v${number}.md`, preregistrationDocument({ title, hash, protocol })]]
      : [],
  );
  return [
    ["analysis.R", rScript(outline)],
    ["analysis.py", pythonScript(outline)],
    ...documents,
    ["results/tests/tests.json", `${JSON.stringify(tests, null, 2)}\n`],
    ["results/tests/sentences.md", testsReport(tests)],
    ...tables,
  ];
}
