import { z } from "zod";

export const HIDDEN_UNITS = [100, 100];

const numbers = z.array(z.number().min(-1e6).max(1e6)).max(100_000);
const layerSchema = z.strictObject({ weights: numbers, biases: numbers });

/** Dense layers with ReLU between them. A layer's weights are listed input by input. */
export function neuralNetworkSchema(inputs: number, outputs: number) {
  const sizes = [inputs, ...HIDDEN_UNITS, outputs];
  return z
    .strictObject({
      inputMeans: numbers.length(inputs),
      inputScales: z.array(z.number().min(1e-6)).length(inputs),
      outputScales: numbers.length(outputs),
      layers: z.array(layerSchema).length(sizes.length - 1),
    })
    .superRefine(({ layers }, context) => {
      for (const [index, { weights, biases }] of layers.entries()) {
        const [from = 0, to = 0] = sizes.slice(index);
        if (weights.length === from * to && biases.length === to) continue;
        const message = `expected ${from * to} weights and ${to} biases, found ${weights.length} and ${biases.length}`;
        context.addIssue({ code: "custom", path: ["layers", index], message });
      }
    });
}

export type Network = z.output<ReturnType<typeof neuralNetworkSchema>>;
export type Infer = (inputs: readonly number[]) => number[];

export interface TrainingExample {
  inputs: number[];
  outputs: number[];
}

/** In standard deviations. Beyond its training a ReLU network's output grows without limit. */
const FURTHEST_INPUT = 8;

export function standardised(
  inputs: readonly number[],
  scaling: Pick<Network, "inputMeans" | "inputScales">,
): number[] {
  return inputs.map((value, index) => {
    const score = (value - (scaling.inputMeans[index] as number)) / (scaling.inputScales[index] as number);
    return Math.min(Math.max(score, -FURTHEST_INPUT), FURTHEST_INPUT);
  });
}

export function inference(network: Network): Infer {
  const layers = network.layers.map(({ weights, biases }) => ({
    weights: Float64Array.from(weights),
    biases: Float64Array.from(biases),
    sums: new Float64Array(biases.length),
  }));
  const first = new Float64Array(network.inputMeans.length);
  return (inputs) => {
    first.set(standardised(inputs, network));
    let values = first;
    for (const { weights, biases, sums } of layers) {
      sums.set(biases);
      const width = sums.length;
      for (let from = 0; from < values.length; from++) {
        const value = values[from] as number;
        // This is the ReLU: a hidden unit below zero adds nothing.
        if (value <= 0 && values !== first) continue;
        for (let to = 0, at = from * width; to < width; to++, at++) {
          sums[to] = (sums[to] as number) + value * (weights[at] as number);
        }
      }
      values = sums;
    }
    return network.outputScales.map((scale, index) => scale * (values[index] as number));
  };
}
