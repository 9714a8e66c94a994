import { type Drawing, isText, outlineOf, type PathMark, rounded, type TextMark } from "./drawing";
import { PAPER } from "./palette";

/** All four have the same widths, so the text fits on any computer. */
const FONTS = "Arimo, Arial, 'Liberation Sans', Helvetica, sans-serif";

const escaped = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

type Attributes = Record<string, string | number | undefined>;

function element(name: string, attributes: Attributes, content?: string): string {
  const written = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined || value === ""
      ? []
      : ` ${key}="${typeof value === "number" ? rounded(value) : escaped(value)}"`,
  );
  return `<${name}${written.join("")}${content === undefined ? "/>" : `>${content}</${name}>`}`;
}

function textElement({ text, x, y, size, colour, anchor, bold, turned }: TextMark): string {
  const place = turned ? { transform: `translate(${rounded(x)} ${rounded(y)}) rotate(-90)` } : { x, y };
  const look = { "font-size": size, "font-weight": bold ? "bold" : undefined, fill: colour, "text-anchor": anchor };
  return element("text", { ...place, ...look }, escaped(text));
}

function pathElement({ d, fill = "none", fillOpacity, stroke, width, dashes, round }: PathMark, clipId?: string) {
  return element("path", {
    d,
    fill,
    "fill-opacity": fillOpacity,
    stroke,
    "stroke-width": width,
    "stroke-dasharray": dashes?.map(rounded).join(" "),
    "stroke-linecap": round ? "round" : undefined,
    "clip-path": clipId && `url(#${clipId})`,
  });
}

/** Its text stays text, for an editor. */
export function drawingAsSvg({ title, width, height, marks }: Drawing): string {
  const clips = [...new Set(marks.flatMap((mark) => (isText(mark) ? [] : (mark.clip ?? []))))];
  const content = [
    element("title", {}, escaped(title)),
    ...clips.map((box, at) => element("clipPath", { id: `clip-${at}` }, element("path", { d: outlineOf(box) }))),
    element("rect", { width, height, fill: PAPER }),
    ...marks.map((mark) =>
      isText(mark) ? textElement(mark) : pathElement(mark, mark.clip && `clip-${clips.indexOf(mark.clip)}`),
    ),
  ];
  const size = { width: `${width}pt`, height: `${height}pt`, viewBox: `0 0 ${width} ${height}` };
  const look = { "font-family": FONTS, "stroke-linejoin": "round" };
  return `${element("svg", { xmlns: "http://www.w3.org/2000/svg", ...size, ...look }, `\n${content.join("\n")}\n`)}\n`;
}
