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
