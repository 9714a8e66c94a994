import { type Command, InvalidArgumentError, Option } from "commander";
import { AXES_NAMES } from "@/lib/replication/traces/reading/axes";
import { type ColumnRole, flagOf, LOG_ROLES, TRACE_ROLES, titleOf } from "@/lib/replication/traces/reading/columns";
import { DIMENSIONS, UNITS } from "@/lib/replication/traces/reading/units";

export function parseNumber(text: string): number {
  const number = Number(text.replace(",", "."));
  if (text.trim() === "" || !Number.isFinite(number)) throw new InvalidArgumentError("It is not a number.");
  return number;
}

/** The flags that say how to read a file with these columns. */
export function addReadingOptions(command: Command, roles: readonly ColumnRole[]): Command {
  command
    .option("--from <seconds>", "where the stretch starts, after the first sample", parseNumber)
    .option("--to <seconds>", "where the stretch ends", parseNumber)
    .addOption(new Option("--axes <axes>", "whose ground axes and handedness the file has").choices(AXES_NAMES))
    .option("--heading-offset <radians>", "turns both of a log's cars to the left", parseNumber)
    .option("--car <name>", "the one car to read, of a file that holds several")
    .option("--frame-rate <hz>", "the frame rate of a file that counts frames in place of a time", parseNumber)
    .option("--no-corrections", "read the file as it is written, even where it contradicts itself")
    .option("--sheet <name>", "the sheet of a workbook")
    .option("--decimal <point|comma>", "the decimal mark, where the file leaves it in doubt");
  for (const role of new Set(roles)) {
    command.option(`${flagOf(role)} <column>`, `the header or number of the ${titleOf(role)} column`);
  }
  for (const dimension of DIMENSIONS) {
    const option = new Option(`--${dimension}-unit <unit>`, `the file's unit of ${dimension}`);
    command.addOption(option.choices(Object.keys(UNITS[dimension])));
  }
  return command;
}

export function addTraceOptions(command: Command): Command {
  command
    .option("--json", "print JSON")
    .option("--log", "the file is a game's log of a true car and its replica (default: if its columns say so)")
    .option("--no-log", "the file is one car's trace, whatever other columns it has")
    .option("--server <file>", "the server's log of the true cars, to align with this log of their replicas")
    .option(
      "--clock-offset <seconds>",
      "added to the client's time, it gives the server's (default: found from the motion)",
      parseNumber,
    )
    .option("--joined <file>", "with --server: write the two as one log")
    .option("--smoothing <seconds>", "the standard deviation of a trace's smoothing window (default: 0.3)", parseNumber)
    .option("--lap <number|fastest>", "the one lap to read, of a trace that holds several")
    .option("--follow <name>", "which of a log's cars the camera follows");
  return addReadingOptions(command, [...TRACE_ROLES, ...LOG_ROLES]);
}
