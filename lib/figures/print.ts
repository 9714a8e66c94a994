import { INK } from "./palette";
import type { Type } from "./text";

/** In points: 85 and 178 mm, which are one and both of the columns of an ACM or IEEE paper. */
export const PRINT_WIDTHS = { 1: 240, 2: 504 };
export type Columns = keyof typeof PRINT_WIDTHS;

export const MOST_PANELS = 24;

export const FIGURE_FORMATS = ["pdf", "svg", "png"] as const;
export type FigureFormat = (typeof FIGURE_FORMATS)[number];

export const LABEL_TYPE: Type = { size: 8, colour: INK };
export const SMALL_TYPE: Type = { size: 7, colour: INK };
export const HEADING_TYPE: Type = { ...LABEL_TYPE, bold: true };

/** Points on paper for a pixel on a screen, in lines and markers. The thinnest line of data is then half a point. */
export const PRINT_ZOOM = 0.5;

export const figureStem = (stem: string, columns: Columns): string => (columns === 1 ? `${stem}-one-column` : stem);
