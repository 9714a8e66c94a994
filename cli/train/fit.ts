import "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";
import { initializers, layers, sequential } from "@tensorflow/tfjs-layers";
import { itemAt } from "@/lib/arrays";
import type { Random } from "@/lib/maths/random";
import { type Mirror, mirrored } from "@/lib/replication/learned/mirror";
import { HIDDEN_UNITS, type Network, standardised, type TrainingExample } from "@/lib/replication/learned/network";
import { reportProgress } from "../progress";

const BATCH_SIZE = 128;
const FIRST_LEARNING_RATE = 0.004;
const EXAMPLES_FOR_SCALING = 5000;
const DECIMALS = 4;
/** An input that never varies, such as a trace's throttle, has no spread to divide by. */
const LEAST_SCALE = 0.01;

export interface Lesson {
  name: string;
  mirror: Mirror;
  drawExample(): TrainingExample;
}

class AnnealedAdam extends tf.AdamOptimizer {
  anneal(shareDone: number): void {
    this.learningRate = FIRST_LEARNING_RATE * (1 - shareDone);
  }
}

const rounded = (values: ArrayLike<number>): number[] => Array.from(values, (value) => Number(value.toFixed(DECIMALS)));

function columnMeans(rows: number[][], term: (value: number, column: number) => number): number[] {
  return itemAt(rows, 0).map((_, at) => rows.reduce((sum, row) => sum + term(itemAt(row, at), at), 0) / rows.length);
}

function scalingOf(examples: TrainingExample[]): Omit<Network, "layers"> {
  const [inputs, outputs] = [examples.map((each) => each.inputs), examples.map((each) => each.outputs)];
  const scales = (squares: number[]) => rounded(squares.map((square) => Math.max(Math.sqrt(square), LEAST_SCALE)));
  const inputMeans = rounded(columnMeans(inputs, (value) => value));
  return {
    inputMeans,
    inputScales: scales(columnMeans(inputs, (value, at) => (value - itemAt(inputMeans, at)) ** 2)),
    outputScales: scales(columnMeans(outputs, (value) => value ** 2)),
  };
}

/** Adam on the mean squared error of standardised outputs, with a fresh batch at each step. */
export async function fit({ name, mirror, drawExample }: Lesson, steps: number, random: Random): Promise<Network> {
  await tf.setBackend("wasm");
  const draw = (length: number) =>
    Array.from({ length }, () => (random() < 0.5 ? drawExample() : mirrored(drawExample(), mirror)));
  const scaling = scalingOf(draw(EXAMPLES_FOR_SCALING));
  const model = sequential({
    layers: [...HIDDEN_UNITS, mirror.outputs.length].map((units, index) =>
      layers.dense({
        units,
        inputDim: index === 0 ? mirror.inputs.length : undefined,
        activation: index < HIDDEN_UNITS.length ? "relu" : "linear",
        kernelInitializer: initializers.glorotNormal({ seed: 1 + Math.floor(random() * 1e9) }),
      }),
    ),
  });
  const optimiser = new AnnealedAdam(FIRST_LEARNING_RATE, 0.9, 0.999);
  for (let step = 0; step < steps; step++) {
    const batch = draw(BATCH_SIZE);
    const given = batch.flatMap(({ inputs }) => standardised(inputs, scaling));
    const wanted = batch.flatMap(({ outputs }) => outputs.map((value, at) => value / itemAt(scaling.outputScales, at)));
    optimiser.anneal(step / steps);
    optimiser.minimize(() => {
      const answers = model.apply(tf.tensor2d(given, [BATCH_SIZE, mirror.inputs.length])) as tf.Tensor;
      return tf.mean(tf.squaredDifference(answers, tf.tensor(wanted, answers.shape)));
    });
    reportProgress(step + 1, steps, `steps of the ${name} network`);
  }
  return {
    ...scaling,
    layers: model.layers.map((layer) => {
      const [weights = [], biases = []] = layer.getWeights().map((tensor) => rounded(tensor.dataSync()));
      return { weights, biases };
    }),
  };
}
