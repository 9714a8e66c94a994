import { z } from "zod";
import { pathThrough } from "@/lib/clip/geometry";
import { parseInput } from "@/lib/input-error";
import { clamp, magnitude } from "../../state";
import { followedCar, logCourse } from "../log-course";
import type { Frames } from "../logs/frames";
import { findJumps } from "../logs/jumps";
import { readLog } from "../logs/read-log";
import type { Course } from "../motion/motion";
import { at, lastOf, type Series, usualStep } from "../motion/series";
import { stretchEnd } from "../motion/stretch";
import { COLUMN_ROLES, type ColumnRole } from "../reading/columns";
import { fastestLap } from "../reading/laps";
import { type DriveTable, openTable } from "../reading/table";
import { recordingCourse } from "../recording-file";
import {
  type LogSettings,
  logSettingsSchema,
  type Stretch,
  stretchSchema,
  type TableSettings,
  type TraceSettings,
  traceSettingsSchema,
} from "../settings";
import { correctedIfNeedBe } from "../source";
import { reportSmoothing, traceCourse } from "../trace-course";

const MOST_LISTED = 200;
const metres = z.number().describe("In metres.");

export const driveSummarySchema = z.object({
  seconds: z.number().describe("Of the stretch."),
  length: metres,
  topSpeed: z.number().describe("In m/s."),
  wholeSeconds: z.number().describe("Of the whole file."),
  columns: z.record(z.string(), z.string()).describe("The header of each column that was used."),
  units: z.record(z.string(), z.string()).describe("The unit that each was taken to have."),
  smoothing: z
    .object({ windowSeconds: z.number(), meanMove: metres, maxMove: metres, maxMoveAt: z.number() })
    .optional()
    .describe("For a trace: how far smoothing moved its positions."),
  log: z
    .object({
      framesPerSecond: z.number(),
      jumps: z.int(),
      packets: z.int().nullable(),
      cars: z.array(z.string()).optional().describe("Their names, if there are several. The totals are of them all."),
      hasHeight: z.boolean().optional(),
      suggestedHeadingOffset: z.number().optional().describe("If the cars face backwards or aside, what turns them."),
    })
    .optional()
    .describe("For a log. `packets` is null if it has no such column."),
  cars: z
    .array(z.object({ name: z.string(), rows: z.int() }))
    .optional()
    .describe(`For a trace that holds several: the first ${MOST_LISTED}.`),
  laps: z
    .array(z.object({ name: z.string(), seconds: z.number(), length: metres, whole: z.boolean() }))
    .optional()
    .describe(`For a trace that holds several: the first ${MOST_LISTED}.`),
  fastestLap: z.string().optional().describe("The name of the fastest whole lap."),
  corrected: z.boolean().optional().describe("For a file that contradicts itself: whether that was corrected."),
  warnings: z.array(z.string()),
  outline: z.array(z.tuple([metres, metres])).describe("The stretch, at even steps of time."),
});

export type DriveSummary = z.output<typeof driveSummarySchema>;

/** A file that has been read: its settings with every default, and what it holds. */
export interface Described {
  settings: Stretch & Record<string, unknown>;
  course: Course;
  summary: DriveSummary;
}

const OUTLINE_STEPS = 240;
const MEASURING_STEP_SECONDS = 0.05;
/** In metres. Smoothing that moves a position further has met a stray fix or a teleport. */
const SUSPECT_MOVE = 5;

export function sampled(course: Course, from: number, to: number, steps: number) {
  return Array.from({ length: steps + 1 }, (_, step) => course.stateAt(from + ((to - from) * step) / steps));
}

function summarise(course: Course, stretch: Stretch, name: string, table?: DriveTable): DriveSummary {
  const [from, to] = [stretch.fromSeconds, stretchEnd(stretch, course.seconds, name)];
  const states = sampled(course, from, to, clamp(Math.ceil((to - from) / MEASURING_STEP_SECONDS), 1, 100_000));
  const used = Object.entries(table?.used ?? {}).sort(
    ([first], [second]) => COLUMN_ROLES.indexOf(first as ColumnRole) - COLUMN_ROLES.indexOf(second as ColumnRole),
  );
  const centimetres = (value: number) => Math.round(value * 100) / 100;
  return {
    seconds: to - from,
    length: pathThrough(states).length,
    topSpeed: states.reduce((most, { vx, vy }) => Math.max(most, magnitude(vx, vy)), 0),
    wholeSeconds: course.seconds,
    columns: Object.fromEntries(used.map(([role, { header }]) => [role, header])),
    units: Object.fromEntries(used.flatMap(([role, { unit }]) => (unit ? [[role, unit]] : []))),
    ...(table?.cars && { cars: table.cars.slice(0, MOST_LISTED) }),
    ...(table?.laps && { laps: table.laps.slice(0, MOST_LISTED), fastestLap: fastestLap(table.laps)?.name }),
    ...(table?.needsCorrections && { corrected: table.settings.corrections !== false }),
    warnings: table?.warnings ?? [],
    outline: sampled(course, from, to, OUTLINE_STEPS).map(({ x, y }) => [centimetres(x), centimetres(y)]),
  };
}

/** `onOpen` is given the table, which holds what was learnt of the file even if it is then refused. */
function ofTable<Settings extends TableSettings & Stretch>(
  schema: z.ZodType<Settings>,
  describe: (table: DriveTable, settings: Settings, name: string) => Omit<Described, "settings">,
) {
  return async (
    bytes: Uint8Array,
    name: string,
    given: unknown,
    onOpen?: (table: DriveTable) => void,
  ): Promise<Described> =>
    correctedIfNeedBe(parseInput(schema, given), async (settings) => {
      const table = await openTable(bytes, name, settings);
      onOpen?.(table);
      const described = describe(table, settings, name);
      // An upload's recipe is corrected only if it says so.
      const { corrections, ...others } = settings;
      return { ...described, settings: { ...others, ...(described.summary.corrected && { corrections: true }) } };
    });
}

function describeTrace(table: DriveTable, settings: TraceSettings, name: string) {
  const course = traceCourse(table, settings.smoothingSeconds);
  const summary = summarise(course, settings, name, table);
  const smoothing = reportSmoothing(course, settings.fromSeconds, settings.fromSeconds + summary.seconds);
  if (smoothing.maxMove > SUSPECT_MOVE) {
    const where = `${smoothing.maxMove.toFixed(1)} m at ${smoothing.maxMoveAt.toFixed(1)} s`;
    summary.warnings.push(`Smoothing moved the car ${where}. If that is a stray fix, choose a stretch without it.`);
  }
  return { course, summary: { ...summary, smoothing } };
}

function describeLog(table: DriveTable, settings: LogSettings, name: string) {
  const game = readLog(table, settings.headingOffset);
  const followed = logCourse(followedCar(game, settings.follow, name));
  const course = { ...followed, seconds: game.seconds };
  const summary = summarise(course, settings, name, table);
  const { fromSeconds } = settings;
  const { time, packets, z: heights } = course.frames;
  const total = (countsOf: (frames: Frames) => Series | null) =>
    game.cars.reduce((sum, { frames }) => {
      const isInStretch = (row: number) =>
        at(frames.time, row) > fromSeconds && at(frames.time, row) <= fromSeconds + summary.seconds;
      return countsOf(frames)?.reduce((own, count, row) => own + (isInStretch(row) ? count : 0), sum) ?? sum;
    }, 0);
  // The mean, where frames are even, because each time is rounded.
  const [mean, usual] = [(lastOf(time) - at(time, 0)) / (time.length - 1), usualStep(time)];
  const log = {
    framesPerSecond: 1 / (Math.abs(mean / usual - 1) < 0.1 ? mean : usual),
    jumps: total((frames) => findJumps(frames).map(Math.sign)),
    packets: packets && total((frames) => frames.packets),
    ...(game.cars.length > 1 && { cars: game.cars.map((car) => car.name) }),
    ...(heights && { hasHeight: true }),
    ...(table.suggestedHeadingOffset !== undefined && { suggestedHeadingOffset: table.suggestedHeadingOffset }),
  };
  return { course, summary: { ...summary, log } };
}

async function describeRecording(bytes: Uint8Array, name: string, given: unknown): Promise<Described> {
  const settings = parseInput(stretchSchema, given);
  const course = recordingCourse(bytes, name);
  return { settings, course, summary: summarise(course, settings, name) };
}

/** By the kind of drive. Each reads a whole file, and throws an InputError if it cannot be used with these settings. */
export const DESCRIBE_DRIVE = {
  trace: ofTable(traceSettingsSchema, describeTrace),
  log: ofTable(logSettingsSchema, describeLog),
  recording: describeRecording,
};

export type DriveFileKind = keyof typeof DESCRIBE_DRIVE;
