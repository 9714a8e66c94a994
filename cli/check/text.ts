import type { CheckResult } from "@/lib/replication/check/check";
import { groupedRegressions, levelRows, levelTable, verdictSentence } from "@/lib/replication/check/summary";
import { printable, printTable } from "../print";

/** The verdict comes last, where a build's log ends. */
export function printCheck(result: CheckResult): void {
  for (const file of result.files) {
    console.log(`${printable(file.baseline === null ? file.file : `${file.file}, against ${file.baseline}`)}\n`);
    const table = levelTable(levelRows(file), file.cars.length > 1).map((row) => row.map(printable));
    printTable(table, (column) => column === 0 || table[0]?.[column] === "Verdict");
    console.log();
    const groups = groupedRegressions(file);
    for (const { text } of groups) console.log(printable(text));
    if (file.rated) console.log(printable(file.rated.message));
    if (groups.length > 0 || file.rated) console.log();
  }
  if (result.model) console.log(`${printable(result.model.statement)}\n`);
  console.log(`${result.passed ? "Passed" : "Failed"}. ${verdictSentence(result)}`);
}
