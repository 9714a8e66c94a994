import { z } from "zod";
import { CLIP_LIMIT_SECONDS } from "@/lib/limits";
import { oneOf, type PartSettings, quantity } from "./declaration";
import { LEAD_IN_LIMIT_SECONDS } from "./drives/drive";
import { BLENDERS, PREDICTORS, SENDERS } from "./parts";
import { networkSchema } from "./stepping/network";
import { packetSchema } from "./stepping/packet";

// The keys that a drive's recipe and a scenario's have in common.

export const timingFields = {
  seconds: quantity(
    { title: "Length", unit: "s", description: "Of the clip." },
    { min: 0.1, max: CLIP_LIMIT_SECONDS, default: 20 },
  ),
  stepHz: quantity(
    { title: "Step rate", unit: "Hz", description: "Steps a second, at the sender and the receiver alike." },
    { min: 10, max: 1000, default: 50 },
  ),
  seed: z.int().default(1).meta({ title: "Seed", unit: "", description: "Fixes every random choice." }),
};

export const leadInSeconds = quantity(
  { title: "Lead-in", unit: "s", description: "Run unseen, for the blender to settle. `snap` takes none." },
  { min: 0, max: LEAD_IN_LIMIT_SECONDS, default: LEAD_IN_LIMIT_SECONDS },
);

export const sender = oneOf("sender", SENDERS);
export const packet = packetSchema.prefault({});
export const network = networkSchema.prefault({});
export const predictor = oneOf("predictor", PREDICTORS).prefault({ kind: "first-order" });
export const blender = oneOf(
  "blender",
  BLENDERS,
  '. A plug-in is named under "receiver", in place of "blender"',
).prefault({ kind: "snap" });

export const pluginKind = z
  .string()
  .regex(/^[A-Za-z0-9][\w.+#-]{0,59}$/, "a plug-in's kind is a name of up to 60 letters, digits and hyphens");
export const WIDEST_PLUGIN_NUMBER = 1e9;
const pluginNumber = z.number().min(-WIDEST_PLUGIN_NUMBER).max(WIDEST_PLUGIN_NUMBER);
export const pluginValue = z.union(
  [pluginNumber, z.boolean(), z.string().max(60)],
  "expected a number, a switch or a word",
);

/** It takes any settings and adds no defaults, so that what is stored reads alike whichever plug-ins are loaded. */
const receiver = z
  .object({ kind: pluginKind })
  .catchall(pluginValue)
  .optional()
  .meta({ title: "Receiver", description: "A plug-in and its settings, in place of the blender." });

/** The keys that say how what is sent reaches the screen. */
export const deliveryFields = { packet, network, predictor, blender, receiver };
export const DELIVERY_KEYS = Object.keys(deliveryFields);

/** The keys that say how one car is sent and shown. */
export const schemeFields = {
  /** Without one, the recipe is the benchmark: the true drive. */
  sender: sender.optional(),
  ...deliveryFields,
};

export type SchemeSettings = PartSettings<typeof schemeFields> & { stepHz: number; leadInSeconds: number };
