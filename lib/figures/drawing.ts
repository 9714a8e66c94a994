// A figure once it has been laid out: all that SVG, PDF and PNG have to paint, in order.

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface PathMark {
  /** As in SVG. */
  d: string;
  fill?: string;
  fillOpacity?: number;
  stroke?: string;
  width?: number;
  dashes?: number[];
  /** Its ends are rounded. */
  round?: boolean;
  clip?: Box;
  /** Shown under the pointer, on a page. */
  title?: string;
}

export interface TextMark {
  text: string;
  /** Of the anchor, on the baseline. */
  x: number;
  y: number;
  size: number;
  colour: string;
  anchor: "start" | "middle" | "end";
  bold?: boolean;
  /** It reads upwards. */
  turned?: boolean;
}

export type Mark = PathMark | TextMark;

/** In points. */
export interface Drawing {
  title: string;
  width: number;
  height: number;
  marks: Mark[];
}

export const isText = (mark: Mark): mark is TextMark => "text" in mark;

/** Far beyond any page, and still written without an exponent. */
const FURTHEST = 1e6;

export const rounded = (length: number): number =>
  Math.round(100 * Math.min(FURTHEST, Math.max(-FURTHEST, length || 0))) / 100;

export function polyline(points: readonly (readonly [x: number, y: number])[]): string {
  return points.map(([x, y], at) => `${at === 0 ? "M" : "L"}${rounded(x)} ${rounded(y)}`).join("");
}

export function outlineOf({ x, y, width, height }: Box): string {
  return `M${rounded(x)} ${rounded(y)}h${rounded(width)}v${rounded(height)}h${rounded(-width)}Z`;
}
