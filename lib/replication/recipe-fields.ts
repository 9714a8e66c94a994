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
export const blender = oneOf("blender", BLENDERS).prefault({ kind: "snap" });

/** The keys that say how one car is sent and shown. */
export const schemeFields = {
  /** Without one, the recipe is the benchmark: the true drive. */
  sender: sender.optional(),
  packet,
  network,
  predictor,
  blender,
};

export type SchemeSettings = PartSettings<typeof schemeFields> & { stepHz: number; leadInSeconds: number };
