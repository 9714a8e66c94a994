import { FIGURE_FORMATS, figureStem } from "@/lib/figures/print";
import type { SavedChart } from "@/lib/results/figures/saved";
import { printFigure } from "./paint";

export interface FigureFiles {
  files: { name: string; bytes: Uint8Array }[];
  missing: string[];
}

/** In both widths and every format. */
export function figureFiles({ chart, stem, notices }: SavedChart): FigureFiles {
  const printed = ([2, 1] as const).map((columns) => ({ columns, ...printFigure(chart, columns, notices) }));
  return {
    files: printed.flatMap(({ columns, file }) =>
      FIGURE_FORMATS.map((format) => ({ name: `${figureStem(stem, columns)}.${format}`, bytes: file(format) })),
    ),
    missing: printed.flatMap(({ missing }) => missing),
  };
}
