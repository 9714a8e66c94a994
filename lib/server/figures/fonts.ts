import { createRequire } from "node:module";
import { createCanvas, GlobalFonts } from "@napi-rs/canvas";
import { lettersOf, type TextWidth } from "@/lib/figures/text";

// Arimo has Arial's widths, and Latin, Greek, Cyrillic and Hebrew. Any other script is set in a font of the computer's.
const FAMILY = "Ghostlap Figures";
const FILES = { 400: "400Regular/Arimo_400Regular.ttf", 700: "700Bold/Arimo_700Bold.ttf" };

if (!GlobalFonts.has(FAMILY)) {
  for (const [weight, file] of Object.entries(FILES)) {
    const path = createRequire(import.meta.url).resolve(`@expo-google-fonts/arimo/${file}`);
    if (!GlobalFonts.registerFromPath(path, FAMILY, { weight })) throw new Error(`The font ${path} cannot be read.`);
  }
}

export const fontOf = ({ size, bold }: Parameters<TextWidth>[1]): string => `${bold ? 700 : 400} ${size}px "${FAMILY}"`;

/** Large, since widths are rounded. */
const MEASURED_SIZE = 100;
const ruler = createCanvas(1, 1).getContext("2d");

function measured(text: string, bold?: boolean) {
  ruler.font = fontOf({ size: MEASURED_SIZE, bold });
  return ruler.measureText(text);
}

function shapeOf(letter: string): string {
  const { width, actualBoundingBoxAscent, actualBoundingBoxLeft, actualBoundingBoxRight } = measured(letter);
  return String([width, actualBoundingBoxAscent, actualBoundingBoxLeft, actualBoundingBoxRight]);
}

/** No font has this code point, so it is drawn as the box that stands for any missing letter. */
const EMPTY_BOX = shapeOf("\u{10FFFF}");

/** Those that no font on this computer has. */
export function missingLetters(text: string): string[] {
  const unusual = text.replace(/[ -\u017f]/g, "");
  return unusual ? lettersOf(unusual).filter((letter) => shapeOf([...letter][0] ?? "") === EMPTY_BOX) : [];
}

/** In ems. Where an SVG file is opened, a missing letter may be this much wider than its box. */
const MISSING_ROOM = 0.3;

/** It remembers what it has measured, so make one for each figure. */
export function textWidths(): TextWidth {
  const known = new Map<string, number>();
  return (text, { size, bold = false }) => {
    const key = `${bold} ${text}`;
    const ems =
      known.get(key) ?? measured(text, bold).width / MEASURED_SIZE + MISSING_ROOM * missingLetters(text).length;
    known.set(key, ems);
    return ems * size;
  };
}
