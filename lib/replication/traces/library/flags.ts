import { COLUMN_ROLES, type ColumnRole, flagOf, isLabel, titleOf } from "../reading/columns";
import { DIMENSIONS, type Dimension } from "../reading/units";
import { logSettingsSchema, traceSettingsSchema } from "../settings";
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

const SCHEMAS = { ...traceSettingsSchema.shape, ...logSettingsSchema.shape };
const SETTINGS = Object.entries(SETTING_FLAGS) as [keyof typeof SETTING_FLAGS, string][];

type Given = Record<string, string | number | undefined>;

/** The words of the command that reads a file with these settings. `kind` is given where the columns do not tell it. */
export function traceWords(
  fileName: string,
  settings: { columns?: Given; units?: Given; corrections?: boolean },
  kind?: DriveFileKind,
): string[] {
  const unlessDefault = (key: keyof typeof SETTING_FLAGS, value = (settings as Given)[key]) =>
    value === SCHEMAS[key].parse(undefined) ? undefined : value;
  const flags = [
    ...Object.entries(settings.columns ?? {}).map(([role, value]) => [flagOf(role as ColumnRole), value]),
    ...Object.entries(settings.units ?? {}).map(([dimension, value]) => [`--${dimension}-unit`, value]),
    ...SETTINGS.map(([key, flag]) => [flag, unlessDefault(key)]),
  ];
  return [
    ...["ghostlap", "trace", fileName.replace(/^-/, "./-")],
    ...(kind ? [kind === "log" ? "--log" : "--no-log"] : []),
    ...flags.filter(([, value]) => value !== undefined).flatMap((words) => words.map(String)),
    ...(settings.corrections === false ? ["--no-corrections"] : []),
  ];
}

const capitalised = (text: string): string => text.replace(/^./, (first) => first.toUpperCase());

export const columnControl = (role: ColumnRole): string =>
  capitalised(`${titleOf(role)}${isLabel(role) ? " column" : ""}`);
export const unitControl = (dimension: Dimension): string => capitalised(`${dimension} unit`);

/** The label of the import form's control that does what each flag does. */
const CONTROLS = new Map([
  ...COLUMN_ROLES.map((role) => [flagOf(role), columnControl(role)] as const),
  ...DIMENSIONS.map((dimension) => [`--${dimension}-unit`, unitControl(dimension)] as const),
  ...SETTINGS.map(([key, flag]) => [flag, SCHEMAS[key].meta()?.title] as const),
]);

/** A reader's message, with the form's controls in place of its flags. */
export function namingControls(message: string): string {
  return message.replace(/ \((--[^)]*)\)/g, (_, advice: string) => {
    const flags = [...advice.matchAll(/(, or |, | and | or |^)(--[a-z-]+)/g)];
    const named = flags.flatMap(([, joint, flag = ""]) =>
      CONTROLS.has(flag) ? `${joint}“${CONTROLS.get(flag)}”` : [],
    );
    return named.length > 0 ? ` (under ${named.join("")})` : "";
  });
}
