import { join } from "node:path";
import type { AnalysedFile } from "@/lib/analysis/analyse-file";
import { fileCharts } from "@/lib/results/figures/every-chart";
import { captionsText, missingLettersNote, savedCharts } from "@/lib/results/figures/saved";
import { figureFiles } from "@/lib/server/figures/figure-files";
import { makeOutputFolder, writeOutputFile } from "./files";
import { printable, warn } from "./print";

export async function saveFigures(analysed: AnalysedFile, folder: string, target: number | undefined): Promise<void> {
  await makeOutputFolder(folder);
  const saved = savedCharts(fileCharts(analysed, target), analysed.file.stage);
  const missing: string[] = [];
  for (const each of saved) {
    const drawn = figureFiles(each);
    missing.push(...drawn.missing);
    for (const { name, bytes } of drawn.files) await writeOutputFile(join(folder, name), bytes);
  }
  if (saved.length > 0) await writeOutputFile(join(folder, "captions.md"), captionsText(saved, missing));
  else warn("There is nothing to draw.");
  if (missing.length > 0) warn(printable(missingLettersNote(missing)));
}
