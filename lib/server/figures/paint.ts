import { createCanvas, Path2D, PDFDocument, type SKRSContext2D } from "@napi-rs/canvas";
import type { Chart } from "@/lib/figures/chart";
import { type Drawing, isText, outlineOf, type PathMark, type TextMark } from "@/lib/figures/drawing";
import { layOut } from "@/lib/figures/layout";
import { PAPER } from "@/lib/figures/palette";
import type { Columns, FigureFormat } from "@/lib/figures/print";
import { drawingAsSvg } from "@/lib/figures/svg";
import { fontOf, missingLetters, textWidths } from "./fonts";
import { encodePng } from "./png";

// Skia is 35 MB of native code, so import this file only where a figure is drawn, and never on the requests' thread.

const DOTS_PER_INCH = 300;
const POINTS_PER_INCH = 72;
/** A figure that is several pages tall gets fewer dots to the inch. */
const MOST_PIXELS = 16e6;

function paintText(canvas: SKRSContext2D, mark: TextMark): void {
  canvas.translate(mark.x, mark.y);
  if (mark.turned) canvas.rotate(-Math.PI / 2);
  canvas.font = fontOf(mark);
  canvas.textAlign = mark.anchor === "middle" ? "center" : mark.anchor;
  canvas.fillStyle = mark.colour;
  canvas.fillText(mark.text, 0, 0);
}

function paintPath(canvas: SKRSContext2D, { d, fill, fillOpacity = 1, stroke, width = 1, ...mark }: PathMark): void {
  const path = new Path2D(d);
  if (mark.clip) canvas.clip(new Path2D(outlineOf(mark.clip)));
  if (fill) {
    Object.assign(canvas, { fillStyle: fill, globalAlpha: fillOpacity });
    canvas.fill(path);
  }
  if (!stroke) return;
  Object.assign(canvas, { strokeStyle: stroke, globalAlpha: 1, lineWidth: width, lineJoin: "round" });
  canvas.lineCap = mark.round ? "round" : "butt";
  canvas.setLineDash(mark.dashes ?? []);
  canvas.stroke(path);
}

function paint(canvas: SKRSContext2D, { marks }: Drawing): void {
  for (const mark of marks) {
    canvas.save();
    if (isText(mark)) paintText(canvas, mark);
    else if (mark.d) paintPath(canvas, mark);
    canvas.restore();
  }
}

function asPdf(drawing: Drawing): Uint8Array {
  const document = new PDFDocument({ title: drawing.title, creator: "Ghostlap" });
  paint(document.beginPage(drawing.width, drawing.height) as SKRSContext2D, drawing);
  document.endPage();
  return document.close();
}

/** One for all, since the garbage collector does not see a canvas's pixels, and lets them pile up. */
const picture = createCanvas(1, 1);

function asPng(drawing: Drawing): Uint8Array {
  const scale = Math.min(DOTS_PER_INCH / POINTS_PER_INCH, Math.sqrt(MOST_PIXELS / (drawing.width * drawing.height)));
  const [width, height] = [Math.round(drawing.width * scale), Math.round(drawing.height * scale)];
  Object.assign(picture, { width, height });
  const canvas = picture.getContext("2d");
  canvas.fillStyle = PAPER;
  canvas.fillRect(0, 0, width, height);
  canvas.scale(scale, scale);
  paint(canvas, drawing);
  return encodePng(picture.data(), width, height, scale * POINTS_PER_INCH);
}

const WRITERS: Record<FigureFormat, (drawing: Drawing) => Uint8Array> = {
  pdf: asPdf,
  svg: (drawing) => Buffer.from(drawingAsSvg(drawing)),
  png: asPng,
};

export interface PrintedFigure {
  /** The same figure gives the same bytes. */
  file: (format: FigureFormat) => Uint8Array;
  /** Letters that PDF and PNG show as boxes, since no font on this computer has them. */
  missing: string[];
}

export function printFigure(chart: Chart, columns: Columns, notices: readonly string[]): PrintedFigure {
  const drawing = layOut(chart, columns, notices, textWidths());
  return {
    // A copy, since only memory that JavaScript owns can pass between threads.
    file: (format) => new Uint8Array(WRITERS[format](drawing)),
    missing: [...new Set(drawing.marks.filter(isText).flatMap(({ text }) => missingLetters(text)))],
  };
}
