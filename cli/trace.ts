import { basename } from "node:path";
import { DESCRIBE_DRIVE, type DriveSummary } from "@/lib/replication/traces/library/describe";
import { startingRecipe } from "@/lib/replication/traces/library/starting-recipe";
import { type ColumnRole, titleOf } from "@/lib/replication/traces/reading/columns";
import { looksLikeLog } from "@/lib/replication/traces/reading/find-columns";
import { commandLine } from "@/lib/shell-words";
import { settingsOf } from "./drive-settings";
import { readInputFile } from "./files";
import { type JoinOptions, joinLogs } from "./join-logs";
import { printJson, printTable, warn } from "./print";

type Options = Record<string, string | number | boolean | undefined>;

function printLaps({ laps, fastestLap }: DriveSummary): void {
  if (!laps || laps.length < 2) return;
  const note = (name: string, whole: boolean) => (name === fastestLap ? "fastest" : whole ? "" : "not whole");
  const rows = laps.map(({ name, seconds, length, whole }) => [
    name,
    seconds.toFixed(2),
    length.toFixed(1),
    note(name, whole),
  ]);
  console.log();
  printTable([["Lap", "Duration (s)", "Length (m)", ""], ...rows]);
  if (fastestLap) console.log(`To read the fastest whole lap alone: ${commandLine(["--lap", fastestLap])}`);
}

function printSummary({ seconds, length, topSpeed, smoothing, log, columns, units }: DriveSummary): void {
  const rows = [
    ["Duration (s)", seconds.toFixed(2)],
    ["Length (m)", length.toFixed(1)],
    ["Top speed (m/s)", topSpeed.toFixed(1)],
  ];
  if (smoothing) {
    rows.push(["Smoothing window (s)", smoothing.windowSeconds.toFixed(2)]);
    rows.push(["Moved by smoothing, mean (m)", smoothing.meanMove.toFixed(3)]);
    rows.push(["Moved by smoothing, most (m)", smoothing.maxMove.toFixed(3)]);
  }
  if (log) {
    rows.push(["Frames a second", log.framesPerSecond.toFixed(1)], ["Jumps, however small", String(log.jumps)]);
    rows.push(["Packets", String(log.packets ?? "not logged")]);
    if (log.cars) rows.push(["Cars", log.cars.join(", ")]);
  }
  printTable(rows);
  console.log();
  const used = Object.entries(columns).map(([role, header]) => [
    titleOf(role as ColumnRole),
    header,
    units[role] ?? "",
  ]);
  printTable([["Read as", "Column", "Unit"], ...used]);
}

export async function traceCommand(path: string, options: Options): Promise<void> {
  if (options.server || options.joined || options.clockOffset !== undefined) {
    return joinLogs(path, settingsOf(options), options as JoinOptions);
  }
  const bytes = await readInputFile(path);
  const settings = settingsOf(options);
  const isLog = options.log ?? (options.trueX || (!options.x && (await looksLikeLog(bytes, path))));
  const kind = isLog ? "log" : "trace";
  const { summary } = await DESCRIBE_DRIVE[kind](bytes, path, settings);
  for (const warning of summary.warnings) warn(warning);
  const recipeWith = (changes: object) =>
    startingRecipe(kind, { file: basename(path), ...settings, ...changes }, summary);
  if (options.json) return printJson({ kind, ...summary, outline: undefined });
  printSummary(summary);
  printLaps(summary);
  console.log(`\nA recipe to save beside it:\n${JSON.stringify(recipeWith({}))}`);
  const headingOffset = summary.log?.suggestedHeadingOffset;
  if (headingOffset !== undefined) {
    console.log(
      `\nThe same, with both cars turned along their path:\n${JSON.stringify(recipeWith({ headingOffset }))}`,
    );
  }
}
