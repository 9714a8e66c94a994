import type { Point } from "@/lib/clip/clip";
import { boxAround, directionOf, shifted } from "@/lib/clip/geometry";
import type { Chart, MapShape } from "@/lib/figures/chart";
import { GRID, INK, MUTED } from "@/lib/figures/palette";
import type { ClipFeedback } from "../feedback";

const LINE_WEIGHT = 9;
/** Of the drive's length across the picture. */
const MARGIN = 0.03;
const ARROW = 0.012;

// From light to dark, so that the order holds in grey and for any colour vision. All are darker than the road.
const BANDS = [
  { below: 0.1, label: "Under 10% said Poor", colour: "#edbc45" },
  { below: 0.25, label: "10 to 25%", colour: "#dd851c" },
  { below: 0.5, label: "25 to 50%", colour: "#bd4a08" },
  { below: 0.75, label: "50 to 75%", colour: "#80200a" },
  { below: Number.POSITIVE_INFINITY, label: "75% or more", colour: "#330807" },
];
const NO_ANSWER = { label: "No answers", colour: MUTED, line: "solid" } as const;

/** `poor` is the share at each point of the path, among those who had answered. */
export function trackMapChart(
  { road, path }: Pick<ClipFeedback, "road" | "path">,
  poor: readonly (number | null | undefined)[],
): Omit<Chart, "name" | "title"> {
  const held = road?.closed ? [...road.centreLine, ...path] : path;
  const whole = boxAround(held);
  // Its long side lies across.
  const turn = ({ x, y }: Point): Point => (whole.halfWidth > whole.halfLength ? { x: y, y: -x } : { x, y });
  const { middle, halfLength, halfWidth } = boxAround(held.map(turn));
  const length = 2 * halfLength + (road?.width ?? 0) || 1;
  const room = (road?.width ?? 0) + 2 * MARGIN * length;
  const placed = path.map(turn);
  const stretches = placed.slice(1).map((point, at): MapShape => {
    const share = poor[at] ?? null;
    const band = share === null ? undefined : BANDS.find(({ below }) => share < below);
    return {
      points: [placed[at] ?? point, point],
      colour: (band ?? NO_ANSWER).colour,
      weight: band ? LINE_WEIGHT : 1.6,
    };
  });
  const [start, next] = placed;
  const corner = (from: Point, to: Point, ahead: number, aside: number) =>
    shifted(from, directionOf(from, to), ahead * ARROW * length, aside * ARROW * length);
  const arrow = start && next && [corner(start, next, 1.2, 0), corner(start, next, -1, 1), corner(start, next, -1, -1)];
  const shapes: MapShape[] = [
    ...(road ? [{ points: road.centreLine.map(turn), closed: road.closed, colour: GRID, metres: road.width }] : []),
    ...stretches,
    ...(arrow ? [{ points: arrow, closed: true, colour: INK, fill: 1 }] : []),
  ];
  return {
    caption:
      "The true car's path, seen from above, coloured by the share who said Poor once the reaction lag had passed. The arrow marks the clip's start.",
    legend: [...BANDS.map(({ label, colour }) => ({ label, colour })), NO_ANSWER],
    panels: [{ window: { ...middle, width: 2 * halfLength + room, height: 2 * halfWidth + room }, shapes }],
  };
}
