import type { Loader } from "../declaration";
import { flag, quantity } from "../declaration";
import { networkPlanner, withRecovery } from "../learned/blending";
import { loadModel, modelParameters } from "../learned/model";
import { followingPlans } from "../learned/plans";
import { defineBlender } from "./blender";

export function loadBlenderModel(settings: Parameters<typeof loadModel>[1], loader: Loader) {
  return loadModel("blender", settings, loader, () => import("../learned/models/blender.json"));
}

export const neuralBlender = defineBlender({
  kind: "neural",
  description: "A network that was trained on the solutions of `optimal`, and stands in for its solver.",
  source: "Walker, sections 5.2 and 7.1",
  parameters: {
    recovery: flag(
      { title: "Recovery", description: "Lets the offset die away, in place of a network's plan that strays." },
      true,
    ),
    recoveryDistance: quantity(
      {
        title: "Recovery distance",
        unit: "m",
        description: "A plan strays if it begins or ends this far from the prediction.",
      },
      { min: 0, max: 1000, default: 3 },
    ),
    ...modelParameters,
  },
  load: loadBlenderModel,
  create: ({ recovery, recoveryDistance }, context, { network }) =>
    followingPlans(withRecovery(networkPlanner(network), recovery ? recoveryDistance : Infinity), context),
});
