import { dirname } from "node:path";
import { InputError, isInputError } from "@/lib/input-error";
import { type CheckedFile, type CheckResult, checkFile, resultOf } from "@/lib/replication/check/check";
import { type Showing, showingsOf } from "@/lib/replication/check/excerpts";
import { limitsSchema } from "@/lib/replication/check/limits";
import { settingsOf } from "../drive-settings";
import { makeOutputFolder, refuseOverwriting, writeOutputFile } from "../files";
import { readJsonFile } from "../json-file";
import type { PluginFlags } from "../plugins";
import { printable, printJson, warn } from "../print";
import { type RatingFlags, readRatingFlags } from "../rating-options";
import { baselinesFor, inputsAt, isLog, isRecipe } from "./inputs";
import { junitOf, junitOfBadInput } from "./junit";
import { reportOf, reportOfBadInput } from "./report";
import { printCheck } from "./text";

const FAILED_EXIT_CODE = 1;

export interface CheckFlags extends PluginFlags, RatingFlags {
  baseline?: string;
  limits?: string;
  json?: boolean;
  junit?: string;
  report?: string;
  carsMayLeave?: boolean;
  carLength?: number;
  roadWidth?: number;
  server?: string;
  baselineServer?: string;
  clockOffset?: number;
  baselineClockOffset?: number;
}

const inputPaths = ({ baseline, limits, model, server, baselineServer }: CheckFlags): string[] =>
  [baseline, limits, model, server, baselineServer].filter((path) => path !== undefined);

/** Comes before anything is written, even the word of bad input. */
function checkOutputs(path: string, flags: CheckFlags): void {
  refuseOverwriting([path, ...inputPaths(flags)], { "--junit": flags.junit, "--report": flags.report });
  const likeAnInput = [flags.junit, flags.report].find((output) => output && (isLog(output) || isRecipe(output)));
  if (likeAnInput) throw new InputError(`${likeAnInput} could be a log or a recipe: write to a name of its own`);
}

function checkFlags(flags: CheckFlags): void {
  const { baseline, server, baselineServer, clockOffset, baselineClockOffset } = flags;
  // A CI variable that is not set gives an empty text.
  if (inputPaths(flags).includes("")) throw new InputError("a flag was given an empty path");
  if (clockOffset !== undefined && !server) throw new InputError("--clock-offset needs --server");
  if (baselineServer && !baseline) throw new InputError("--baseline-server needs --baseline");
  if (baselineClockOffset !== undefined && !baselineServer)
    throw new InputError("--baseline-clock-offset needs --baseline-server");
  if (server && baselineServer && (clockOffset === undefined) !== (baselineClockOffset === undefined))
    throw new InputError(
      "give both --clock-offset and --baseline-clock-offset or neither, or the two lags cannot be compared",
    );
}

async function runCheck(path: string, flags: CheckFlags): Promise<{ result: CheckResult; showings: Showing[][] }> {
  checkFlags(flags);
  const limits = flags.limits === undefined ? undefined : await readJsonFile(flags.limits, () => limitsSchema);
  const rating = await readRatingFlags(flags);
  const options = { ...flags, settings: settingsOf(flags), besides: inputPaths(flags) };
  const inputs = await inputsAt(path, options);
  const baselineOptions = { ...options, server: flags.baselineServer, clockOffset: flags.baselineClockOffset };
  const baselines =
    flags.baseline === undefined
      ? []
      : await baselinesFor(path, inputs, flags.baseline, await inputsAt(flags.baseline, baselineOptions));
  const files: CheckedFile[] = [];
  const showings: Showing[][] = [];
  for (const [index, input] of inputs.entries()) {
    const subject = await input.open();
    const baseline = (await baselines[index]?.open()) ?? null;
    const file = checkFile(subject, baseline, {
      limits,
      ...rating,
      logs: inputs.length,
      carsMayLeave: flags.carsMayLeave,
    });
    for (const note of file.notes) warn(printable(inputs.length > 1 ? `${file.file}: ${note}` : note));
    files.push(file);
    showings.push(flags.report === undefined ? [] : showingsOf(file, subject, baseline));
  }
  return { result: resultOf(files, rating), showings };
}

async function writeIfAsked(path: string | undefined, content: () => string): Promise<void> {
  if (path === undefined) return;
  await makeOutputFolder(dirname(path));
  await writeOutputFile(path, content());
}

export async function checkCommand(path: string, flags: CheckFlags): Promise<void> {
  checkOutputs(path, flags);
  const { result, showings } = await runCheck(path, flags).catch(async (error: unknown) => {
    // The files of an earlier run must not be left to say that this one passed.
    const message = error instanceof Error ? error.message : String(error);
    await writeIfAsked(flags.junit, () => junitOfBadInput(path, message));
    await writeIfAsked(flags.report, () => reportOfBadInput(message));
    if (flags.json && isInputError(error)) printJson({ passed: false, regressions: [], error: message });
    throw error;
  });
  await writeIfAsked(flags.junit, () => junitOf(result));
  await writeIfAsked(flags.report, () => reportOf(result, showings));
  if (flags.json) printJson(result);
  else printCheck(result);
  if (!result.passed) process.exitCode = FAILED_EXIT_CODE;
}
