import { ASPECT_RATIO } from "@/lib/clip/clip";

export const WIDTHS = [640, 960, 1280, 1920, 2560, 3840];
export const FRAME_RATES = [24, 25, 30, 50, 60, 120];

export interface VideoSettings {
  /** In pixels, for all the pictures together. */
  width: number;
  frameRate: number;
}

export const USUAL_SETTINGS: VideoSettings = { width: 1280, frameRate: 60 };

export interface Size {
  width: number;
  height: number;
}

export interface Layout extends Size {
  columns: number;
  picture: Size;
}

const MOST_IN_A_ROW = 3;

/** H.264 takes no odd size. */
const even = (pixels: number): number => 2 * Math.round(pixels / 2);

/** Up to three pictures stand in a row, and four in a square. */
export function layOut(pictures: number, width: number): Layout {
  const columns = pictures <= MOST_IN_A_ROW ? pictures : 2;
  const picture = { width: even(width / columns), height: even(width / columns / ASPECT_RATIO) };
  return { columns, picture, width: columns * picture.width, height: Math.ceil(pictures / columns) * picture.height };
}

/** A length that is a sum of steps must not gain a frame from its rounding. */
const FRAME_TOLERANCE = 1e-6;

/** Frame n shows the time n / frameRate, and there is one for each such time before the clip's end. */
export function countFrames(seconds: number, frameRate: number): number {
  return Math.max(1, Math.ceil(seconds * frameRate - FRAME_TOLERANCE));
}
