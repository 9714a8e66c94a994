import { MODEL_STATEMENT } from "@/lib/rehearsal/model";
import { type PowerReport, powerText } from "@/lib/rehearsal/power";
import {
  basisText,
  expectedText,
  neededText,
  percentText,
  type Report,
  verdict,
  widthText,
} from "@/lib/rehearsal/report";
import { costText } from "@/lib/rehearsal/track-cost";
import { printable, printTable } from "./print";

function printPower({ basis, answers }: PowerReport, sizes: readonly string[]): void {
  console.log(["\nPower", printable(basis), ...answers.map(({ sentence }) => sentence)].join("\n"));
  if (answers.length === 0) return;
  console.log("\nPower, by number of participants");
  printTable([
    ["", ...sizes],
    ...answers.map(({ title, sizes }) => [title, ...sizes.map(({ power }) => powerText(power))]),
  ]);
}

export function printReport(report: Report, power: PowerReport | null): void {
  console.log(basisText(report));
  if (!report.pilot) console.log(MODEL_STATEMENT.map((line) => `  ${line}`).join("\n"));
  if (report.cost) console.log(`\n${costText(report.cost)}`);
  const sizes = report.sizes.map(String);
  for (const group of report.groups) {
    const { title, unit, typical, answers } = group;
    console.log(`\n${title}\n${verdict(group, report)}\n\nHalf the 95% interval (${unit}), by number of participants`);
    printTable([
      ["", "Expected", ...sizes, "Needed"],
      ...answers.map((answer) => [
        printable(answer.name),
        expectedText(answer),
        ...answer.sizes.map(({ median }) => widthText(median, unit)),
        neededText(answer.needed, "half", report),
      ]),
      ...(group.needed
        ? [
            [
              "Median",
              "",
              ...typical.map(({ median }) => widthText(median, unit)),
              neededText(group.needed, "half", report),
            ],
          ]
        : []),
    ]);
    if (group.kind === "score") continue;
    console.log("\nStudies in which it falls outside the tested range");
    const outside = answers.map(({ name, sizes }) => [
      printable(name),
      ...sizes.map((size) => percentText(size.outside)),
    ]);
    printTable([["", ...sizes], ...outside]);
  }
  if (power) printPower(power, sizes);
  if (report.suggestions.length > 0) console.log("\nLevels to add");
  for (const { family, level, reason } of report.suggestions)
    console.log(printable(`${family} at ${level}. ${reason}`));
  console.log(`\n${report.notes.map(printable).join("\n")}`);
}
