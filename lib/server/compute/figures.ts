import type { Chart } from "@/lib/figures/chart";
import type { Columns, FigureFormat } from "@/lib/figures/print";
import { InputError } from "@/lib/input-error";
import type { ChosenClip } from "@/lib/results/feedback";
import { studyCharts } from "@/lib/results/figures/every-chart";
import { missingLettersNote, type SavedChart } from "@/lib/results/figures/saved";
import { type Deflated, deflated } from "./deflated";
import { parseResults } from "./results";

export function chartsOfStudy({ json, clip }: { json: Uint8Array; clip: ChosenClip | null }): Chart[] {
  return studyCharts(parseResults(json), clip);
}

interface WantedFigure {
  chart: Chart;
  columns: Columns;
  format: FigureFormat;
  notices: string[];
}

export async function figureFile({ chart, columns, format, notices }: WantedFigure): Promise<Uint8Array> {
  const { file, missing } = (await import("../figures/paint")).printFigure(chart, columns, notices);
  if (missing.length > 0 && format !== "svg") throw new InputError(missingLettersNote(missing));
  return file(format);
}

export async function deflatedFigureFiles(
  saved: SavedChart,
): Promise<{ files: Map<string, Deflated>; missing: string[] }> {
  const { files, missing } = (await import("../figures/figure-files")).figureFiles(saved);
  return { files: new Map(files.map(({ name, bytes }) => [name, deflated(bytes)])), missing };
}
