import { z } from "zod";
import { pluginValue } from "../recipe-fields";
import { AT_REST, type CarState } from "../state";

// A feed as JSON, on its way from a researcher's browser to the server that has the plug-in.

const number = z.number();
const state = z.strictObject(
  Object.fromEntries(Object.keys(AT_REST).map((key) => [key, number])) as Record<keyof CarState, z.ZodNumber>,
);

export const feedSchema = z.strictObject({
  settings: z.record(z.string(), pluginValue),
  stepSeconds: number.positive(),
  steps: z
    .array(
      z.strictObject({ time: number, arrivals: z.array(z.strictObject({ sentAt: number, arrivedAt: number, state })) }),
    )
    .refine(([first]) => Boolean(first?.arrivals.length), "the first step must bring a packet"),
});
