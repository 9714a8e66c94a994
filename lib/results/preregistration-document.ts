import { counted } from "@/lib/analysis/wording";
import { listFamilies } from "@/lib/design/families";
import { methodOf } from "@/lib/methods";
import { hasComparisons, hasModel } from "@/lib/protocol/preregistration";
import type { Protocol } from "@/lib/protocol/schema";
import { familySettings } from "./analysis-plan/applied";
import { settingFor } from "./analysis-plan/plan";
import { DIRECTION_VERBS } from "./analysis-plan/words";
import { ruleWords } from "./exclusions";
import { nameOfTested, TESTED, testsLogarithms, unitOfDifferences } from "./inference/tested";
import { ALPHA_WORDS, listProcedures, listTests } from "./inference/words";
import { markdownText } from "./markdown-text";
import { describeDesign, describePlannedScores } from "./methods-paragraph";

const paragraphs = (text: string): string[] => text.split(/\n\s*\n/).flatMap((each) => markdownText(each.trim()) || []);

function plannedTests(protocol: Protocol): string[] {
  const { tested } = methodOf(protocol).analysis;
  const planned = protocol.scales.flatMap((scale) => {
    const tests = settingFor(protocol.preregistration?.tests, scale.id);
    return tests && (hasModel(tests) || hasComparisons(tests)) ? { scale, tests } : [];
  });
  if (planned.length === 0) return ["No test is planned. Any that is run will be reported as exploratory."];
  const bullets = (items: string[]) => items.map((item) => `- ${markdownText(item)}`).join("\n");
  const hasMargins = planned.some(({ tests }) => tests.equivalences.length > 0);
  return [
    ...planned.flatMap(({ scale, tests }) => [`### ${markdownText(scale.name)}`, bullets(listTests(tests))]),
    "### How they are computed",
    `${nameOfTested(tested, [{ protocol }])} will be tested at ${ALPHA_WORDS} by:`,
    bullets(listProcedures(tested, planned)),
    [
      "Tests of a difference are two-sided.",
      hasMargins && `The unit of a margin is: ${unitOfDifferences(tested, testsLogarithms([{ protocol }]))}.`,
      "A missing answer is never imputed. Someone who lacks a cell of a model is left out of its tests on cell means.",
      TESTED[tested].note,
      "Any other test will be reported as exploratory.",
    ]
      .filter(Boolean)
      .join(" "),
  ];
}

/** In Markdown. All but its title follows from the protocol, so a draft's is that of the version which it becomes. */
export function preregistrationDocument(study: { title: string; hash: string; protocol: Protocol }): string {
  const { title, hash, protocol } = study;
  const { hypotheses = [], participants = null, sampling = "" } = protocol.preregistration ?? {};
  const directions = listFamilies(protocol).map(
    ({ name }) =>
      `In the family “${name}”, quality is taken to ${DIRECTION_VERBS[familySettings({ protocol }, name).direction]} as the level grows.`,
  );
  const sections = [
    `# Pre-registration: ${markdownText(title)}`,
    `It describes the Ghostlap protocol whose SHA-256 hash is \`${hash}\`. The hash covers every setting, and the hypotheses and tests below. The study's data set will hold the protocol as it was hashed, so anyone can check that it is the one that ran.`,
    "## Hypotheses",
    hypotheses.map((each, at) => `${at + 1}. ${markdownText(each)}`).join("\n") || "None is stated.",
    "## Design",
    "It is worded as the methods section will be, in the past tense.",
    ...describeDesign(protocol).map(markdownText),
    "## Sample size",
    participants === null
      ? "No number is stated."
      : `The analysis is to have ${counted(participants, "participant")}, after exclusions.`,
    ...paragraphs(sampling),
    "## Exclusions",
    "Those who withdraw or are screened out are not analysed. An unfinished session counts, with the trials that it has.",
    protocol.exclude.length > 0
      ? `Participants will be left out of every scale if ${ruleWords(protocol.exclude)}.`
      : "No rule leaves anybody else out.",
    "## Estimates",
    markdownText(
      [...describePlannedScores(protocol), ...(methodOf(protocol).analysis.levels ? directions : [])].join(" "),
    ),
    "## Planned tests",
    ...plannedTests(protocol),
  ];
  return `${sections.join("\n\n")}\n`;
}
