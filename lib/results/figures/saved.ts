import { listSome } from "@/lib/analysis/wording";
import type { Chart } from "@/lib/figures/chart";
import { capitalised } from "@/lib/plain-words";
import { fileStem, stageBadge } from "../marked-table";

export interface SavedChart {
  chart: Chart;
  /** Of its files' names. */
  stem: string;
  notices: string[];
}

/** For one folder, in which no two may share a name, even where names ignore case. */
export function savedCharts(charts: readonly Chart[], stage: string | null): SavedChart[] {
  const taken = new Set<string>();
  return charts.map((chart) => {
    const wanted = fileStem(chart.name, stage);
    let stem = wanted;
    for (let copy = 2; taken.has(stem.toLowerCase()); copy++) stem = `${wanted}-${copy}`;
    taken.add(stem.toLowerCase());
    return { chart, stem, notices: [stageBadge(stage) ?? []].flat() };
  });
}

export function missingLettersNote(letters: readonly string[]): string {
  const some = listSome([...new Set(letters)].map((letter) => `“${letter}”`));
  return `No font on the computer that runs Ghostlap has ${some}, which PDF and PNG show as boxes. Use the SVG, or install a font that has them there, such as one of Noto's.`;
}

/** Markdown, to go beside the files. */
export function captionsText(saved: readonly SavedChart[], missing: readonly string[]): string {
  const captions = saved.map(({ chart, stem, notices }) => {
    const sentences = [capitalised(chart.title), ...notices].map((sentence) => `${sentence}.`);
    return `## ${stem}\n\n${[...sentences, chart.caption ?? ""].join(" ").trim()}`;
  });
  return `${["# Captions", ...(missing.length > 0 ? [missingLettersNote(missing)] : []), ...captions].join("\n\n")}\n`;
}
