import { z } from "zod";
import type { Loader } from "../declaration";
import { loadModel, modelParameters } from "../learned/model";
import type { PredictorForm } from "../learned/motion";
import { FORMS, networkPredictor } from "../learned/motion";
import { compensateLatency, definePredictor } from "./predictor";

const DEFAULT_MODELS = {
  residual: () => import("../learned/models/residual.json"),
  direct: () => import("../learned/models/direct.json"),
};

export function loadPredictorModel(
  settings: Parameters<typeof loadModel>[1] & { form: PredictorForm },
  loader: Loader,
) {
  return loadModel("predictor", settings, loader, DEFAULT_MODELS[settings.form]);
}

export const neuralPredictor = definePredictor({
  kind: "neural",
  description: "A network that has learned how the car moves: the default car, unless you name a model of your own.",
  source: "Walker, chapter 4",
  parameters: {
    form: z.enum(FORMS).default("residual").meta({
      title: "Form",
      description:
        "Residual corrects `turn-accel`; direct gives the whole displacement. Your own model keeps its form.",
    }),
    ...modelParameters,
    compensateLatency,
  },
  reads: ["velocity", "acceleration", "yawRate", "controls"],
  load: loadPredictorModel,
  create: (_settings, _context, { network, form, horizonSeconds }) => networkPredictor(network, form, horizonSeconds),
});
