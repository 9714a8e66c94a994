import type { ReactNode } from "react";
import type { Point } from "@/lib/clip/clip";
import { boxAround } from "@/lib/clip/geometry";

export interface MapFrame {
  /** From metres to the picture's own units, with north up. */
  place: (point: Point) => Point;
  unitsPerMetre: number;
}

export function frameAround(points: Point[], width: number, height: number, margin: number): MapFrame {
  const { middle, halfLength, halfWidth } = boxAround(points);
  const unitsPerMetre = Math.min(
    (width / 2 - margin) / Math.max(halfLength, 1),
    (height / 2 - margin) / Math.max(halfWidth, 1),
  );
  return {
    unitsPerMetre,
    place: ({ x, y }) => ({
      x: width / 2 + (x - middle.x) * unitsPerMetre,
      y: height / 2 - (y - middle.y) * unitsPerMetre,
    }),
  };
}

export function Line({ points, className }: { points: readonly Point[]; className: string }): ReactNode {
  const listed = points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
  return <polyline points={listed} strokeLinejoin="round" strokeLinecap="round" className={`fill-none ${className}`} />;
}

const THUMBNAIL = { width: 112, height: 64, margin: 7 };

/** A drive from above, with a dot at its start. */
export function MapThumbnail({ outline }: { outline: readonly [number, number][] }): ReactNode {
  const { width, height, margin } = THUMBNAIL;
  const points = outline.map(([x, y]) => ({ x, y }));
  const placed = points.map(frameAround(points, width, height, margin).place);
  return (
    <svg
      role="img"
      aria-label="The path from above"
      width={width}
      height={height}
      className="shrink-0 rounded-md bg-paper"
    >
      <Line points={placed} className="stroke-[1.5] stroke-accent" />
      <circle cx={placed[0]?.x} cy={placed[0]?.y} r={3} className="fill-ink" />
    </svg>
  );
}
