import { textFile } from "@/lib/tables/testing/files";
import { recipeSchema } from "../../recipe";
import { simulate } from "../../simulate";
import { DESCRIBE_DRIVE } from "../library/describe";

/** A table with a row for each time from 0 to `seconds`. */
export function tableOf(header, rowAt, { seconds = 10, hz = 20 } = {}) {
  const rows = Array.from({ length: Math.round(seconds * hz) + 1 }, (_, index) => rowAt(index / hz, index).join(","));
  return `${[header, ...rows].join("\n")}\n`;
}

/** A left turn of radius 50 m at 20 m/s, which starts at the origin heading along x. */
export const bend = (time) => ({
  x: 50 * Math.sin(0.4 * time),
  y: 50 - 50 * Math.cos(0.4 * time),
  heading: 0.4 * time,
});

export const bendTable = (options = {}) => tableOf("time,x,y", (time) => [time, bend(time).x, bend(time).y], options);

export const read = (text, settings = {}, kind = "trace") =>
  DESCRIBE_DRIVE[kind](textFile(text), "drive.csv", settings);

/** Runs a recipe whose drive reads `text`. */
export const runOn = (text, { drive, ...recipe }) =>
  simulate(recipeSchema.parse({ ...recipe, drive: { file: "drive.csv", ...drive } }), async () => textFile(text));

/** A table of the bend, whose `row` is given the time and the pose. */
export const bendAs = (header, row, options = {}) =>
  tableOf(header, (time, index) => row({ time, index, ...bend(time) }), options);

/** Latitude and longitude, by the lengths of a degree at 60° north on WGS84. */
export const degrees = ({ x, y }, longitude = 10) => [60 + y / 111412.3, longitude + x / 55800];

/** As 13:59:55.00 and so on, so that a drive of ten seconds passes the hour. */
export const timeOfDay = (time, start = "13:59:55") =>
  new Date(Date.parse(`2024-12-31T${start}Z`) + Math.round(time * 1000)).toISOString().slice(11, 23);
