import type { Point } from "@/lib/clip/clip";
import { betweenSamples } from "../drives/sampled";
import { clamp, magnitude, mix } from "../state";
import { headingsAlong } from "./motion/headings";
import { type Course, statesFrom } from "./motion/motion";
import { at, lastOf, numbersFrom, type Samples, samplesWhere } from "./motion/series";
import { freshSamples, smoothPath } from "./motion/smooth";
import { readTrace } from "./reading/read-trace";
import type { DriveTable } from "./reading/table";

export interface TraceCourse extends Course {
  /** The file's own positions, stale repeats apart. */
  fixes: Samples;
  /** The standard deviation of the smoothing window that was used. */
  windowSeconds: number;
  /** Between the resampled points: much quicker than `stateAt`, and within millimetres of it. */
  pointAt(time: number): Point;
}

export interface SmoothingReport {
  windowSeconds: number;
  /** From each fix to the smoothed car at the same moment, in metres. */
  meanMove: number;
  maxMove: number;
  maxMoveAt: number;
}

export function traceCourse(table: DriveTable, smoothingSeconds: number): TraceCourse {
  const samples = readTrace(table);
  const fixes = freshSamples(samples);
  const stale = samples.time.length - fixes.time.length;
  if (stale > 0)
    table.warnings.push(`${stale} of ${samples.time.length} rows repeat a stale position, and were passed over.`);
  const { stepSeconds, x, y, deviation } = smoothPath(fixes, smoothingSeconds);
  const times = numbersFrom(x.length, (step) => step * stepSeconds);
  const stateOf = statesFrom(times, { x, y }, headingsAlong(times, { x, y }));
  const stepAt = (time: number) => clamp(Math.floor(time / stepSeconds), 0, times.length - 2);
  const pointAt = (time: number) => {
    const step = stepAt(time);
    const share = time / stepSeconds - step;
    return { x: mix(at(x, step), at(x, step + 1), share), y: mix(at(y, step), at(y, step + 1), share) };
  };
  const stateAt = (time: number) => {
    const step = stepAt(time);
    return betweenSamples([stateOf(step), stateOf(step + 1)], step * stepSeconds, stepSeconds)(time);
  };
  return { seconds: lastOf(fixes.time), stateAt, pointAt, fixes, windowSeconds: deviation };
}

export function reportSmoothing(course: TraceCourse, from: number, to: number): SmoothingReport {
  const { time: times, x, y } = course.fixes;
  const rows = samplesWhere(times.length, (row) => at(times, row) >= from && at(times, row) <= to);
  const report = { windowSeconds: course.windowSeconds, meanMove: 0, maxMove: 0, maxMoveAt: from };
  for (const row of rows) {
    const smoothed = course.pointAt(at(times, row));
    const move = magnitude(smoothed.x - at(x, row), smoothed.y - at(y, row));
    report.meanMove += move / rows.length;
    if (move > report.maxMove) Object.assign(report, { maxMove: move, maxMoveAt: at(times, row) });
  }
  return report;
}
