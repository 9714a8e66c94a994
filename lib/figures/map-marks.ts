import type { MapPanel } from "./chart";
import { type Box, type Mark, polyline, rounded } from "./drawing";
import { INK } from "./palette";
import { dashesOf } from "./series-marks";

/** In ems. The scale bar has a strip of its own, under the ground. */
export const SCALE_STRIP = 2;

export function mapMarks({ window, shapes }: MapPanel, box: Box, zoom: number, typeSize: number): Mark[] {
  const clip = { ...box, height: box.height - SCALE_STRIP * typeSize };
  const scale = Math.min(clip.width / window.width, clip.height / window.height);
  const [across, down] = [clip.x + clip.width / 2, clip.y + clip.height / 2];
  const ground = shapes.map(({ points, colour, closed, fill, metres, weight = 1.5, lineStyle }): Mark => {
    const placed = points.map(({ x, y }) => [across + scale * (x - window.x), down - scale * (y - window.y)] as const);
    return {
      d: polyline(placed) + (closed && placed.length > 0 ? "Z" : ""),
      stroke: colour,
      width: metres === undefined ? weight * zoom : metres * scale,
      dashes: dashesOf(lineStyle, zoom),
      round: (lineStyle ?? "solid") === "solid",
      ...(fill && { fill: colour, fillOpacity: fill }),
      clip,
    };
  });
  const most = box.width / 4 / scale;
  const decade = 10 ** Math.floor(Math.log10(most));
  const metres = Number((decade * ([5, 2].find((step) => step * decade <= most) ?? 1)).toPrecision(1));
  const [x, y, end] = [box.x + zoom, box.y + box.height - typeSize / 2, rounded(typeSize / 2)];
  return [
    ...ground,
    { d: `${polyline([[x, y - end]])}v${end}h${rounded(metres * scale)}v${-end}`, stroke: INK, width: zoom },
    { text: `${metres} m`, x: x + metres * scale + end, y, size: typeSize, colour: INK, anchor: "start" },
  ];
}
