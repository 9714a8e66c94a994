import { z } from "zod";
import { DECIMAL_MARKS } from "@/lib/tables/numbers";
import { flag, quantity } from "../declaration";
import { AXES_NAMES } from "./reading/axes";
import { type ColumnRole, LOG_ROLES, TRACE_ROLES, titleOf } from "./reading/columns";
import { DIMENSIONS, type Dimension, UNITS } from "./reading/units";

export const LONGEST_SECONDS = 24 * 3600;

function columnsOf<Roles extends ColumnRole>(roles: readonly Roles[]) {
  const name = (role: ColumnRole) =>
    z
      .string()
      .min(1)
      .max(200)
      .optional()
      .meta({ title: titleOf(role), description: "A header, or a column's number." });
  const shape = Object.fromEntries(roles.map((role) => [role, name(role)])) as Record<Roles, ReturnType<typeof name>>;
  return z
    .strictObject(shape)
    .prefault({} as never)
    .meta({ title: "Columns", description: "Those left out are found by name." });
}

function unitOf(dimension: Dimension) {
  return z
    .enum(Object.keys(UNITS[dimension]))
    .optional()
    .meta({ title: dimension, description: "Its unit in the file." });
}

const unitsShape = Object.fromEntries(DIMENSIONS.map((dimension) => [dimension, unitOf(dimension)]));

const tableParameters = {
  units: z
    .strictObject(unitsShape as Record<Dimension, ReturnType<typeof unitOf>>)
    .prefault({})
    .meta({ title: "Units", description: "Those left out are read from the header." }),
  axes: z
    .enum(AXES_NAMES)
    .optional()
    .meta({ title: "Axes", description: "Whose ground axes and handedness the file has. Left out: `map`." }),
  sheet: z.string().max(200).optional().meta({ title: "Sheet", description: "Of a workbook that has several." }),
  decimal: z
    .enum(DECIMAL_MARKS)
    .optional()
    .meta({ title: "Decimal mark", description: "Where the file's numbers do not settle it." }),
  frameRate: z
    .number()
    .min(0.01)
    .max(100_000)
    .optional()
    .meta({ title: "Frame rate", unit: "Hz", description: "Of a file that counts frames in place of a time." }),
  car: z
    .string()
    .min(1)
    .max(200)
    .optional()
    .meta({ title: "Car", description: "The one to read, of several. Left out, a log gives them all." }),
  corrections: z.boolean().optional().meta({
    title: "Corrections",
    description:
      "Correct what the file itself contradicts, such as a unit. Left out: on for a `file`, off for an upload.",
  }),
};

export const stretchParameters = {
  fromSeconds: quantity(
    { title: "From", unit: "s", description: "Where the stretch, and so the clip, starts, after the first sample." },
    { min: 0, max: LONGEST_SECONDS, default: 0 },
  ),
  toSeconds: z
    .number()
    .min(0.1)
    .max(LONGEST_SECONDS)
    .optional()
    .meta({ title: "To", unit: "s", description: "No clip runs past this. Left out: the last sample." }),
};

const roadParameters = {
  road: flag({ title: "Road", description: "Lay a road along the drive. Without one, the ground is open." }, true),
  roadWidth: z
    .number()
    .min(1)
    .max(200)
    .optional()
    .meta({ title: "Road width", unit: "m", description: "Left out: 10 m, or less if the bends are too tight." }),
};

export const traceParameters = {
  ...stretchParameters,
  smoothingSeconds: quantity(
    { title: "Smoothing", unit: "s", description: "The standard deviation of the smoothing window. 0 only resamples." },
    { min: 0, max: 5, default: 0.3 },
  ),
  ...roadParameters,
  lap: z
    .string()
    .min(1)
    .max(200)
    .optional()
    .meta({ title: "Lap", description: "Its number, or `fastest`. Left out: the whole drive." }),
  columns: columnsOf(TRACE_ROLES),
  ...tableParameters,
};

export const logParameters = {
  ...stretchParameters,
  ...roadParameters,
  headingOffset: quantity(
    { title: "Heading offset", unit: "rad", description: "Turns both cars to the left, if their model faces aside." },
    { min: -7, max: 7, default: 0 },
  ),
  follow: z
    .string()
    .min(1)
    .max(200)
    .optional()
    .meta({ title: "Follow", description: "Of several cars, the one that the camera follows. Left out: the first." }),
  height: z.boolean().optional().meta({
    title: "Show height",
    description: "Draws each replica as far above or below the true car's path as it was.",
  }),
  columns: columnsOf(LOG_ROLES),
  ...tableParameters,
};

export const traceSettingsSchema = z.strictObject(traceParameters);
export const logSettingsSchema = z.strictObject(logParameters);
export const stretchSchema = z.strictObject(stretchParameters);

export type TraceSettings = z.output<typeof traceSettingsSchema>;
export type LogSettings = z.output<typeof logSettingsSchema>;
export type Stretch = z.output<typeof stretchSchema>;
export type RoadSettings = Pick<TraceSettings, keyof typeof roadParameters>;
export type TableSettings = Pick<TraceSettings, keyof typeof tableParameters> & {
  columns: Partial<Record<ColumnRole, string>>;
  lap?: string;
};
