import { itemAt } from "@/lib/arrays";
import type { Infer, TrainingExample } from "./network";

/** The sign that each input and output takes when left and right are exchanged. */
export interface Mirror {
  inputs: readonly number[];
  outputs: readonly number[];
}

const signed = (values: readonly number[], signs: readonly number[]): number[] =>
  values.map((value, index) => value * itemAt(signs, index));

export function mirrored({ inputs, outputs }: TrainingExample, mirror: Mirror): TrainingExample {
  return { inputs: signed(inputs, mirror.inputs), outputs: signed(outputs, mirror.outputs) };
}

/** Averages a network with its mirror image, so that it favours neither side and a straight line stays straight. */
export function evenHanded(infer: Infer, mirror: Mirror): Infer {
  return (inputs) => {
    const image = signed(infer(signed(inputs, mirror.inputs)), mirror.outputs);
    return infer(inputs).map((value, index) => (value + itemAt(image, index)) / 2);
  };
}
