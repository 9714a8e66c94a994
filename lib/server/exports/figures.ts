import type { Chart } from "@/lib/figures/chart";
import { FIGURE_FORMATS, figureStem } from "@/lib/figures/print";
import { captionsText, savedCharts } from "@/lib/results/figures/saved";
import { runChart } from "@/lib/results/figures/tests";
import type { StudyTests } from "@/lib/results/inference/types";
import type { HeldResults } from "../compute/results";
import { readClipFeedback } from "../results/feedback";
import { laneFor, type Snapshot } from "../results/snapshot";
import { runtime } from "../runtime";
import type { ZipEntry } from "./zip";

export const FIGURES_FOLDER = "results/figures";

export async function chartsOf(snapshot: Snapshot, held: HeldResults, tests: StudyTests): Promise<Chart[]> {
  const feedback = await readClipFeedback(snapshot, held, undefined);
  const input = { json: held.json, clip: feedback?.clip ?? null };
  const ofTests = tests.variables.flatMap((variable) =>
    variable.runs.flatMap((run) => runChart(variable, run, held.overview.scaleDefinitions) ?? []),
  );
  return [...(await runtime().compute("chartsOfStudy", input, laneFor(snapshot))), ...ofTests];
}

/** Each figure is drawn when its turn in the archive comes, so that others' figures can be drawn in between. */
export function figureEntries(charts: readonly Chart[], stage: string): ZipEntry[] {
  const saved = savedCharts(charts, stage);
  const missing: string[] = [];
  const entries = saved.flatMap((each) => {
    const draw = () => runtime().compute("deflatedFigureFiles", each, { lane: "figures" });
    let drawn: ReturnType<typeof draw> | undefined;
    const names = ([2, 1] as const).flatMap((columns) =>
      FIGURE_FORMATS.map((format) => `${figureStem(each.stem, columns)}.${format}`),
    );
    return names.map((name): ZipEntry => {
      async function* pieces() {
        drawn ??= draw();
        const { files, missing: lacked } = await drawn;
        missing.push(...lacked);
        const file = files.get(name);
        files.delete(name);
        if (file) yield file;
      }
      return [`${FIGURES_FOLDER}/${name}`, pieces];
    });
  });
  async function* captions() {
    yield await runtime().compute("deflated", captionsText(saved, missing));
  }
  return saved.length > 0 ? [...entries, [`${FIGURES_FOLDER}/captions.md`, captions]] : [];
}
