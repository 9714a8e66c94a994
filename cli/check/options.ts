import { type Command, InvalidArgumentError } from "commander";
import { LOG_ROLES } from "@/lib/replication/traces/reading/columns";
import { addReadingOptions, parseNumber } from "../trace-options";

function parseLength(text: string): number {
  if (!(parseNumber(text) > 0)) throw new InvalidArgumentError("It must be more than 0.");
  return parseNumber(text);
}

export function addCheckOptions(command: Command): Command {
  command
    .option("--baseline <file>", "a log, a recipe or a folder from before the change, to compare with")
    .option("--limits <file>", "a JSON file that says how much matters, and what to ignore")
    .option("--model <file>", "a model.json from a study's results, to rate the motion by")
    .option("--min-rating <n>", "fail if that rating is lower, or if there is none")
    .option("--json", "print JSON")
    .option("--junit <out.xml>", "write a test case for each artefact and car")
    .option("--report <out.html>", "write one page on which the worst moments can be watched, offline")
    .option("--cars-may-leave", "let a car be there for less of the log than in the baseline")
    .option(
      "--car-length <metres>",
      "the length of a log's cars, to tell when one passes through another (default: 4.5)",
      parseLength,
    )
    .option(
      "--road-width <metres>",
      "the width of the road that is laid along each true car's path (default: 10)",
      parseLength,
    )
    .option("--server <file>", "the server's log of the true cars, if the file has only their replicas")
    .option("--baseline-server <file>", "the server's log for the baseline")
    .option("--clock-offset <seconds>", "the server's time less the client's (default: found by motion)", parseNumber)
    .option("--baseline-clock-offset <seconds>", "the clock offset for the baseline", parseNumber);
  return addReadingOptions(command, LOG_ROLES);
}
