import { labelled } from "@/lib/analysis/wording";
import { itemAt } from "@/lib/arrays";
import type { Run } from "@/lib/replication/run";
import { type Measured, measuresIn } from "@/lib/replication/scenarios";
import { csvLine } from "@/lib/tables/write-csv";
import { refuseOverwriting, writeOutputFile } from "./files";
import { measureText } from "./measure-text";
import type { PluginFlags } from "./plugins";
import { printJson, printTable, warn } from "./print";
import { recipesIn } from "./recipes-file";

const FRAME_COLUMNS = "recipe car time trueX trueY trueHeading replicaX replicaY replicaHeading error sent jump";

function frameLines({ cars, stepSeconds, measures }: Run, recipeIndex: number): string {
  // A game's log gives totals at most.
  const isListed = measures.packets === 0 || cars.some(({ packets }) => packets.length > 0);
  const lines = cars.flatMap(({ truth, replica, errors, packets }, carIndex) => {
    const sent = new Set(packets.map((packet) => Math.round(packet.sentAt / stepSeconds)));
    const jumps = new Set(replica.jumps);
    return errors.map((error, step) => {
      const poses = [truth, replica].map((car) => itemAt(car.poses, step));
      const time = Number((step * stepSeconds).toFixed(9));
      const cells = [time, ...poses.flatMap(({ x, y, heading }) => [x, y, heading]), error];
      return csvLine([
        recipeIndex,
        carIndex,
        ...cells,
        isListed ? Number(sent.has(step)) : "",
        Number(jumps.has(step)),
      ]);
    });
  });
  return lines.join("");
}

function printMeasures(results: readonly Measured[]): void {
  printTable([
    ["Measure", ...results.map((_, index) => (results.length > 1 ? `Recipe ${index}` : "Value"))],
    ...measuresIn(results).map(({ key, label, unit }) => [
      labelled(label, unit),
      ...results.map((result) => measureText(result, key)),
    ]),
  ]);
}

export async function simulateCommand(
  path: string,
  options: PluginFlags & { json?: boolean; frames?: string },
): Promise<void> {
  refuseOverwriting([path], { "--frames": options.frames });
  const { recipes, isList, simulate } = await recipesIn(path, options, warn);
  const results: Measured[] = [];
  const frames: Buffer[] = [Buffer.from(csvLine(FRAME_COLUMNS.split(" ")))];
  for (const [index, recipe] of recipes.entries()) {
    const run = await simulate(recipe);
    results.push({ recipe, measures: run.measures });
    if (options.frames !== undefined) frames.push(Buffer.from(frameLines(run, index)));
  }
  if (options.frames !== undefined) await writeOutputFile(options.frames, Buffer.concat(frames));
  const measures = results.map((result) => result.measures);
  if (options.json) printJson(isList ? measures : measures[0]);
  else printMeasures(results);
}
