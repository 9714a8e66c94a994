import { type RatingScale, SEVEN_POINT_SCALE } from "../scale";

// The cell in which our own export says what its scales are, such as "accuracy=seven-point winner=1..5/bipolar".

export type ScaleRanges = Map<string, RatingScale | "choice">;

const SEVEN_POINT = "seven-point";
const RANGE = /^(-?\d+)\.\.(-?\d+)(\/bipolar)?$/;

function rangeText(scale: RatingScale | "choice"): string {
  if (scale === "choice") return scale;
  const isUsual = !scale.bipolar && JSON.stringify(scale.labels) === JSON.stringify(SEVEN_POINT_SCALE.labels);
  return isUsual ? SEVEN_POINT : `${scale.min}..${scale.max}${scale.bipolar ? "/bipolar" : ""}`;
}

export function writeScaleRanges(ranges: ScaleRanges): string {
  return [...ranges].map(([id, scale]) => `${id}=${rangeText(scale)}`).join(" ");
}

export function readScaleRanges(cell: string): ScaleRanges {
  const ranges: ScaleRanges = new Map();
  for (const [id = "", text = ""] of cell.split(" ").map((part) => part.split("="))) {
    const [, min, max, bipolar] = RANGE.exec(text) ?? [];
    if (text === "choice") ranges.set(id, text);
    else if (text === SEVEN_POINT) ranges.set(id, SEVEN_POINT_SCALE);
    else if (min) ranges.set(id, { min: Number(min), max: Number(max), ...(bipolar && { bipolar: true }) });
  }
  return ranges;
}
