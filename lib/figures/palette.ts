// Okabe and Ito's colours, which stay apart in the common kinds of colour blindness. Their yellow is too pale for a line.
const SERIES_COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];

export const MARKERS = ["circle", "square", "diamond", "triangle", "wedge", "cross"] as const;
export type Marker = (typeof MARKERS)[number];

export const LINE_STYLES = ["solid", "dashed", "dotted", "dash-dot", "long-dash"] as const;
export type LineStyle = (typeof LINE_STYLES)[number];

// Written out, because a saved figure has no style sheet.
export const INK = "#17202a";
export const MUTED = "#55616e";
export const RULE = "#8b96a3";
export const GRID = "#e6eaee";
export const PAPER = "#ffffff";

/** The look of the nth series. Its marker tells it apart in grey print too. */
export function seriesLook(index: number): { colour: string; marker: Marker } {
  return {
    colour: SERIES_COLOURS[index % SERIES_COLOURS.length] ?? INK,
    marker: MARKERS[index % MARKERS.length] ?? "circle",
  };
}

/** For the nth line, where no marker tells it apart, or lines cross. */
export function nthLineStyle(index: number): LineStyle {
  return LINE_STYLES[index % LINE_STYLES.length] ?? "solid";
}

const channels = (colour: string): number[] => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

/** As it prints in grey, from 0 for black to 1 for white (ITU-R BT.601). */
export function greyOf(colour: string): number {
  const [red = 0, green = 0, blue = 0] = channels(colour);
  return (0.299 * red + 0.587 * green + 0.114 * blue) / 255;
}

const RAMP = ["#0b1d4a", "#1f5a99", "#3ba0b8", "#9ad6b0", "#fffbd6"].map(channels);

/** For ordered classes. They run from dark to light in even steps, so their order holds in grey. */
export function orderedColours(count: number): string[] {
  return Array.from({ length: count }, (_, step) => {
    const place = (count > 1 ? step / (count - 1) : 0.5) * (RAMP.length - 1);
    const [from = [], to = from] = RAMP.slice(Math.floor(place));
    const mixed = from.map((channel, at) => Math.round(channel + ((to[at] ?? 0) - channel) * (place % 1)));
    return `#${mixed.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
  });
}
