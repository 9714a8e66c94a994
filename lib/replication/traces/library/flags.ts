import { type ColumnRole, flagOf } from "../reading/columns";
import type { DriveFileKind } from "./describe";

/** The settings that `ghostlap trace` takes as they are, each with its flag. Columns and units have a flag apiece. */
export const SETTING_FLAGS = {
  axes: "--axes",
  sheet: "--sheet",
  decimal: "--decimal",
  frameRate: "--frame-rate",
  car: "--car",
  lap: "--lap",
  follow: "--follow",
  headingOffset: "--heading-offset",
  smoothingSeconds: "--smoothing",
  fromSeconds: "--from",
  toSeconds: "--to",
};

type Given = Record<string, string | number | undefined>;

/** The words of the command that reads a file with these settings. */
export function traceWords(
  fileName: string,
  kind: DriveFileKind,
  settings: { columns?: Given; units?: Given; corrections?: boolean },
): string[] {
  const flags = [
    ...Object.entries(settings.columns ?? {}).map(([role, value]) => [flagOf(role as ColumnRole), value]),
    ...Object.entries(settings.units ?? {}).map(([dimension, value]) => [`--${dimension}-unit`, value]),
    ...Object.entries(SETTING_FLAGS).map(([key, flag]) => [flag, (settings as Given)[key]]),
  ];
  return [
    ...["ghostlap", "trace", fileName.replace(/^-/, "./-")],
    ...(kind === "log" ? ["--log"] : []),
    ...flags.filter(([, value]) => value !== undefined).flatMap((words) => words.map(String)),
    ...(settings.corrections === false ? ["--no-corrections"] : []),
  ];
}
