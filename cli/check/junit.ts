import { ARTEFACTS } from "@/lib/replication/artefacts";
import type { CheckedFile, CheckResult } from "@/lib/replication/check/check";
import { levelRow } from "@/lib/replication/check/summary";
import { carText } from "@/lib/replication/check/wording";
import { escaped } from "./markup";

interface TestCase {
  name: string;
  outcome?: { kind: "failure" | "error" | "skipped"; message: string };
  output?: string;
}

interface Suite {
  name: string;
  cases: TestCase[];
  notes: string[];
}

function counts(cases: readonly TestCase[]): string {
  const count = (kind: string) => cases.filter(({ outcome }) => outcome?.kind === kind).length;
  return `tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}"`;
}

const outputOf = (text?: string): string => (text ? `<system-out>${escaped(text)}</system-out>` : "");

function caseXml(suite: string, { name, outcome, output }: TestCase): string {
  const message = escaped(outcome?.message ?? "");
  // Some viewers show only the attribute, and some only the text.
  const body = outcome ? `<${outcome.kind} message="${message}">${message}</${outcome.kind}>` : "";
  return `    <testcase classname="${escaped(suite)}" name="${escaped(name)}" time="0">${body}${outputOf(output)}</testcase>`;
}

function xmlOf(suites: readonly Suite[]): string {
  const lines = suites.flatMap(({ name, cases, notes }) => [
    `  <testsuite name="${escaped(name)}" ${counts(cases)} skipped="${cases.filter(({ outcome }) => outcome?.kind === "skipped").length}" time="0">`,
    ...cases.map((each) => caseXml(name, each)),
    ...(notes.length > 0 ? [`    ${outputOf(notes.join("\n"))}`] : []),
    "  </testsuite>",
  ]);
  const all = counts(suites.flatMap(({ cases }) => cases));
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="ghostlap check" ${all}>\n${lines.join("\n")}\n</testsuites>\n`;
}

function artefactCases(file: CheckedFile): TestCase[] {
  return ARTEFACTS.flatMap((artefact) =>
    file.cars.map((car): TestCase => {
      const { verdict, level, baseline } = levelRow(file, artefact, car);
      const name = `${artefact.label}, ${carText(car.car)}`;
      const output = level && `${level}${baseline && `, and ${baseline} in the baseline`}`;
      const failure = file.regressions.find((each) => each.artefact === artefact.key && each.car === car.car);
      if (failure) return { name, output, outcome: { kind: "failure", message: failure.message } };
      return verdict === "passed" ? { name, output } : { name, output, outcome: { kind: "skipped", message: verdict } };
    }),
  );
}

function ratingCases({ rated }: CheckedFile, model: CheckResult["model"]): TestCase[] {
  if (!rated || !model) return [];
  const name = model.simulated ? "Rating by simulated raters" : "Rating";
  const output = `${rated.message} ${model.statement}`;
  if (rated.passed) return [{ name, output }];
  return [
    {
      name,
      output,
      outcome:
        rated.passed === null ? { kind: "skipped", message: "not judged" } : { kind: "failure", message: output },
    },
  ];
}

/** A suite for each file, with a test case for each artefact and car, and one for the rating. */
export function junitOf({ files, model }: CheckResult): string {
  const casesOf = (file: CheckedFile) => [...artefactCases(file), ...ratingCases(file, model)];
  return xmlOf(files.map((file) => ({ name: file.file, cases: casesOf(file), notes: file.notes })));
}

export function junitOfBadInput(name: string, message: string): string {
  return xmlOf([
    { name, cases: [{ name: "The input can be checked", outcome: { kind: "error", message } }], notes: [] },
  ]);
}
