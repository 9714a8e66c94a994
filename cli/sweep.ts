import { labelled, NO_ANSWER_WORDS } from "@/lib/analysis/wording";
import { sweep } from "@/lib/replication/library/whole-runs";
import { meanUnit } from "@/lib/replication/measures/measures";
import { runnableSchema } from "@/lib/replication/plugins/schemas";
import { leadingMeasures } from "@/lib/replication/scenarios";
import { equivalenceRows, pointRows, type SweepResult } from "@/lib/replication/sweep";
import { sweepSchemaOf } from "@/lib/replication/sweep-plan";
import { type Cell, csvLine } from "@/lib/tables/write-csv";
import { refuseOverwriting, writeOutputFile } from "./files";
import { readJsonFile } from "./json-file";
import { measureText } from "./measure-text";
import type { PluginFlags } from "./plugins";
import { printJson, printTable, warn } from "./print";
import { reportProgress } from "./progress";
import { loaderFor } from "./recipe-loader";

function printSweep({ points, equivalence }: SweepResult): void {
  const measures = leadingMeasures(points);
  const front = points.some(({ pareto }) => pareto) ? ["Pareto front"] : [];
  printTable([
    ["Family", "Setting", ...measures.map(({ label, unit }) => labelled(label, meanUnit(unit))), ...front],
    ...points.map((point) => [
      point.family,
      point.settings.map(({ path, value }) => `${path} ${value}`).join(", "),
      ...measures.map(({ key }) => measureText(point, key)),
      ...front.map(() => (point.pareto ? "yes" : "")),
    ]),
  ]);
  for (const { from, to, rows } of equivalence) {
    console.log();
    printTable([
      [from, "Fitted mean error (m)", `Equal in ${to}`],
      ...rows.map(({ level, rating, equivalent, reason }) => [
        String(level),
        rating.toFixed(3),
        reason ? NO_ANSWER_WORDS[reason] : String(Number(equivalent?.toPrecision(3))),
      ]),
    ]);
  }
}

async function writeRows(path: string | undefined, rows: Cell[][]): Promise<void> {
  if (path !== undefined) await writeOutputFile(path, rows.map(csvLine).join(""));
}

export async function sweepCommand(
  path: string,
  options: PluginFlags & { json?: boolean; csv?: string; equivalence?: string },
): Promise<void> {
  refuseOverwriting([path], { "--csv": options.csv, "--equivalence": options.equivalence });
  const loader = await loaderFor(path, options);
  // Checked here too, so that a fault is given with its line.
  const plan = await readJsonFile(path, () => sweepSchemaOf(runnableSchema(loader)));
  const result = await sweep(plan, { loader, onProgress: reportProgress });
  for (const family of result.notRising)
    warn(`${family} has no equivalence table: its error does not rise with its level`);
  // Printed first, so that a path that cannot be written does not cost a long sweep's results.
  if (options.json) printJson(result);
  else printSweep(result);
  await writeRows(options.csv, pointRows(result));
  await writeRows(options.equivalence, equivalenceRows(result));
}
