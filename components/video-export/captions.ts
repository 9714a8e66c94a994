import { INK, PAPER } from "@/lib/figures/palette";
import type { Size } from "./frames";

export interface Caption {
  label: string;
  /** Of the car that it names. */
  colour?: string;
}

const TEXT_SHARE_OF_HEIGHT = 0.04;
const SMALLEST_TEXT_PIXELS = 12;

/** In rows from the top left of a picture, whose corner is the context's origin. */
export function drawCaptions(context: CanvasRenderingContext2D, captions: Caption[], { width, height }: Size): void {
  const em = Math.max(SMALLEST_TEXT_PIXELS, Math.round(TEXT_SHARE_OF_HEIGHT * height));
  const gap = Math.round(em / 2);
  const rowHeight = em + 2 * Math.round(em / 3);
  context.font = `500 ${em}px ${getComputedStyle(document.body).fontFamily}`;
  context.textBaseline = "middle";
  let [left, top] = [gap, gap];
  for (const { label, colour } of captions) {
    const indent = colour ? em + 2 * gap : gap;
    const textWidth = Math.min(Math.ceil(context.measureText(label).width), width - indent - 3 * gap);
    const boxWidth = indent + textWidth + gap;
    if (left + boxWidth + gap > width) [left, top] = [gap, top + rowHeight + gap];
    context.fillStyle = PAPER;
    context.beginPath();
    context.roundRect(left, top, boxWidth, rowHeight, gap / 2);
    context.fill();
    context.fillStyle = INK;
    context.fillText(label, left + indent, top + rowHeight / 2 + em / 16, textWidth);
    if (colour) {
      const swatch = [left + gap, top + (rowHeight - em) / 2, em, em] as const;
      context.fillStyle = colour;
      context.fillRect(...swatch);
      context.strokeRect(...swatch);
    }
    left += boxWidth + gap;
  }
}
