import { z } from "zod";
import { InputError } from "@/lib/input-error";
import { parseJsonFile } from "@/lib/json-file";
import { REBOUND_MIRROR } from "../collisions/networks";
import type { Loader } from "../declaration";
import { loadSource, type SourceSettings, sourceParameters } from "../traces/source";
import { BLEND_MIRROR } from "./blending";
import type { Mirror } from "./mirror";
import { FORMS, MOTION_MIRROR } from "./motion";
import { neuralNetworkSchema } from "./network";

export const MODEL_HEADER = { format: "ghostlap-model", version: 1 } as const;

const common = {
  format: z.literal(MODEL_HEADER.format),
  version: z.literal(MODEL_HEADER.version),
  /** The settings of `ghostlap train`, for the record. */
  training: z.record(z.string(), z.unknown()),
};

const shapedBy = ({ inputs, outputs }: Mirror) => neuralNetworkSchema(inputs.length, outputs.length);

const modelSchema = z.discriminatedUnion("kind", [
  z.strictObject({
    ...common,
    kind: z.literal("predictor"),
    form: z.enum(FORMS),
    horizonSeconds: z.number().min(0.1).max(5),
    network: shapedBy(MOTION_MIRROR),
  }),
  z.strictObject({ ...common, kind: z.literal("blender"), network: shapedBy(BLEND_MIRROR) }),
  z.strictObject({
    ...common,
    kind: z.literal("collision"),
    collision: shapedBy(REBOUND_MIRROR),
    sliding: shapedBy(MOTION_MIRROR),
  }),
]);

export type LearnedModel = z.output<typeof modelSchema>;
export type ModelOf<Kind extends LearnedModel["kind"]> = Extract<LearnedModel, { kind: Kind }>;

const anotherFile = z.never({ error: "this is not a model that `ghostlap train` wrote" });

export function readModel(bytes: Uint8Array, name: string): LearnedModel {
  return parseJsonFile(bytes, name, (value) =>
    (value as Partial<LearnedModel> | null)?.format === MODEL_HEADER.format ? modelSchema : anotherFile,
  );
}

export const modelParameters = sourceParameters("model");

/** The model that a part names, or else its default. Tests check the defaults, so loading does not. */
export async function loadModel<Kind extends LearnedModel["kind"]>(
  kind: Kind,
  source: SourceSettings,
  loader: Loader,
  loadDefault: () => Promise<{ default: unknown }>,
): Promise<ModelOf<Kind>> {
  if (source.asset === undefined && source.file === undefined) return (await loadDefault()).default as ModelOf<Kind>;
  if (source.asset && source.file) throw new InputError('name one model, as "asset" or as "file", and not both');
  const { bytes, name } = await loadSource(source, loader);
  const model = readModel(bytes, name);
  if (model.kind !== kind)
    throw new InputError(`${name} is a ${model.kind} model, and this part needs a ${kind} model`);
  return model as ModelOf<Kind>;
}
