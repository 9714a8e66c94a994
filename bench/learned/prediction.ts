import { printTable } from "@/cli/print";
import { itemAt } from "@/lib/arrays";
import type { TrueDrive } from "@/lib/replication/drives/drive";
import { betweenSamples } from "@/lib/replication/drives/sampled";
import { FORMS, networkPredictor } from "@/lib/replication/learned/motion";
import { FORMULAS, predictionErrors } from "@/lib/replication/learned/prediction-error";
import { loadPredictorModel } from "@/lib/replication/predictors/neural";
import { writePlot } from "../support/plot";
import { verdict } from "../support/verdict";
import { mapValues, noFiles, STEP_HZ, unseenDrives } from "./common";

const HORIZONS_MS = [0, 100, 200, 300, 400, 500, 600, 700, 800, 900, 1000];
const LEAST_GAINS = { rotating: 0.5, "second-order": 0.25 };

async function errorsOn(name: string, drives: TrueDrive[]): Promise<Record<string, number[]>> {
  const predictors = { ...FORMULAS };
  for (const form of FORMS) {
    const model = await loadPredictorModel({ form }, noFiles);
    predictors[`neural, ${form}`] = networkPredictor(model.network, form, model.horizonSeconds);
  }
  const courses = drives.map(({ states }) => ({
    seconds: (states.length - 1) / STEP_HZ,
    stateAt: betweenSamples(states, 0, 1 / STEP_HZ),
  }));
  const horizons = HORIZONS_MS.map((ms) => ms / 1000);
  const errors = mapValues(predictors, (predict) => predictionErrors(predict, courses, horizons));
  printTable([
    [`Mean error on ${name} (m)`, ...HORIZONS_MS.slice(1).map((ms) => `${ms} ms`)],
    ...Object.entries(errors).map(([line, row]) => [line, ...row.slice(1).map((error) => error.toFixed(4))]),
  ]);
  return errors;
}

export async function comparePredictors(drives: TrueDrive[]): Promise<void> {
  const errors = await errorsOn("random-keys", drives);
  const onCircuit = await errorsOn("circuit", await unseenDrives({ seconds: 200, drive: { kind: "circuit" } }, 1));
  for (const [rival, least] of Object.entries(LEAST_GAINS)) {
    const gains = [200, 300, 400].map((ms) => {
      const errorOf = (line: string) => itemAt(errors[line] ?? [], HORIZONS_MS.indexOf(ms));
      return 1 - errorOf("neural, residual") / errorOf(rival);
    });
    const shown = gains.map((gain) => `${(100 * gain).toFixed(0)}%`).join(" / ");
    verdict(`${shown} below ${rival} at 200 / 300 / 400 ms`, `${100 * least}%`, Math.min(...gains) >= least);
  }
  writePlot("learned-prediction", "Mean prediction error by horizon", "Horizon (ms)", HORIZONS_MS, [
    { title: "random-keys to 400 ms: mean error (m)", lines: mapValues(errors, (row) => row.slice(0, 5)) },
    { title: "random-keys: mean error (m)", lines: errors },
    { title: "circuit: mean error (m)", lines: onCircuit },
  ]);
}
