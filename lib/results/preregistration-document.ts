import { counted } from "@/lib/analysis/wording";
import { groupBy } from "@/lib/arrays";
import { listFamilies } from "@/lib/design/families";
import { type DesignedVariable, dependentVariablesOf } from "@/lib/design/tests/dependent-variables";
import { methodOf } from "@/lib/methods";
import { capitalised } from "@/lib/plain-words";
import { hasTests, namesIn, type StatedTests } from "@/lib/protocol/preregistration";
import type { Protocol } from "@/lib/protocol/schema";
import { familySettings } from "./analysis-plan/applied";
import { settingFor } from "./analysis-plan/plan";
import { DIRECTION_VERBS } from "./analysis-plan/words";
import { allOf } from "./describe-settings";
import { ruleWords } from "./exclusions";
import { ALPHA_WORDS, listProcedures, listTests, proceduresFor } from "./inference/words";
import { markdownText } from "./markdown-text";
import { describeDesign, describePlannedScores } from "./methods-paragraph";

const paragraphs = (text: string): string[] => text.split(/\n\s*\n/).flatMap((each) => markdownText(each.trim()) || []);

const bullets = (items: readonly string[]): string => items.map((item) => `- ${markdownText(item)}`).join("\n");

function testsOfVariable(variable: DesignedVariable, tests: StatedTests): string[] {
  const named = new Set(namesIn(tests).map(([factor]) => factor));
  const factors = variable.design.factors.filter(({ name }) => named.has(name));
  return [
    `### ${markdownText(variable.name)}`,
    bullets(listTests(tests).map(capitalised)),
    markdownText(
      [
        ...factors.map(({ name, levels }) => `The levels of ${name} are ${allOf(levels)}.`),
        ...(tests.equivalences.length > 0 ? [`Margins are in ${variable.unit}.`] : []),
      ].join(" "),
    ),
  ];
}

function plannedTests(protocol: Protocol): string[] {
  const planned = dependentVariablesOf([{ protocol }]).flatMap((variable) => {
    const tests = settingFor(protocol.preregistration?.tests, variable.id);
    return hasTests(tests) ? { variable, tests, procedures: proceduresFor(variable, tests) } : [];
  });
  if (planned.length === 0) return ["No test is planned. Any that is run will be reported as exploratory."];
  return [
    ...planned.flatMap(({ variable, tests }) => testsOfVariable(variable, tests)),
    "### How they are computed",
    ...[...groupBy(planned, ({ variable }) => variable.subject)].flatMap(([subject, own]) => [
      `${subject} will be tested at ${ALPHA_WORDS} by:`,
      bullets(listProcedures(own)),
    ]),
    [
      ...new Set(planned.flatMap(({ variable }) => variable.note ?? [])),
      "Tests of a difference are two-sided.",
      "A missing answer is never imputed. Someone who lacks a cell of a model is left out of its tests on cell means.",
      "Any other test will be reported as exploratory.",
    ].join(" "),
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
