import { itemAt } from "@/lib/arrays";
import type { Point, Road } from "@/lib/clip/clip";
import type { RoadPlace } from "../drives/road-map";
import { clamp, magnitude } from "../state";

interface Piece extends Point {
  direction: Point;
  length: number;
  along: number;
}

/** A closed road's centre line. Unlike a `RoadMap` it is exact in every browser, and it counts laps. */
export interface LapLine {
  length: number;
  at(along: number): Point & { direction: Point };
  /** Gives the function that follows one car. It looks only near the car's last place, so there is no short cut. */
  tracker(along?: number): (point: Point) => RoadPlace & { direction: Point };
}

/** How many pieces a tracker looks ahead and behind. */
const REACH = 6;

export function lapLine({ centreLine }: Road): LapLine {
  let length = 0;
  const pieces = centreLine.map(({ x, y }, index): Piece => {
    const next = itemAt(centreLine, (index + 1) % centreLine.length);
    const span = magnitude(next.x - x, next.y - y);
    length += span;
    return { x, y, direction: { x: (next.x - x) / span, y: (next.y - y) / span }, length: span, along: length - span };
  });
  const lapOf = (number: number): number => Math.floor(number / pieces.length);
  const pieceAt = (number: number): Piece => itemAt(pieces, number - lapOf(number) * pieces.length);

  function numberAt(along: number): number {
    const lap = Math.floor(along / length);
    return (
      lap * pieces.length +
      Math.max(
        0,
        pieces.findLastIndex((piece) => piece.along <= along - lap * length),
      )
    );
  }

  function nearest({ x, y }: Point, from: number, to: number): RoadPlace & { number: number; direction: Point } {
    let [number, least, run, side] = [from, Infinity, 0, 0];
    for (let tried = from; tried <= to; tried++) {
      const piece = pieceAt(tried);
      const ahead = (x - piece.x) * piece.direction.x + (y - piece.y) * piece.direction.y;
      const left = (y - piece.y) * piece.direction.x - (x - piece.x) * piece.direction.y;
      const within = clamp(ahead, 0, piece.length);
      const square = (ahead - within) * (ahead - within) + left * left;
      if (square >= least) continue;
      number = tried;
      least = square;
      run = within;
      side = left;
    }
    const along = lapOf(number) * length + pieceAt(number).along + run;
    return {
      number,
      along,
      direction: pieceAt(number).direction,
      left: side < 0 ? -Math.sqrt(least) : Math.sqrt(least),
    };
  }

  return {
    length,
    at(along) {
      const number = numberAt(along);
      const { x, y, direction, along: start } = pieceAt(number);
      const run = along - lapOf(number) * length - start;
      return { x: x + direction.x * run, y: y + direction.y * run, direction };
    },
    tracker(along) {
      let last = along === undefined ? undefined : numberAt(along);
      let reach = pieces.length >> 1;
      return (point) => {
        const found =
          last === undefined ? nearest(point, 0, pieces.length - 1) : nearest(point, last - reach, last + reach);
        last = found.number;
        reach = REACH;
        return found;
      };
    },
  };
}
