import fc from "fast-check";
import { z } from "zod";
import { PARTS } from "../parts";
import { networkSchema } from "../stepping/network";
import { packetSchema } from "../stepping/packet";

/** Any settings that a schema allows, with its defaults and its bounds over-represented. */
export function settingsOf(schema) {
  const fields = Object.entries(z.toJSONSchema(schema).properties).flatMap(([key, field]) => {
    if (field.const) return [[key, fc.constant(field.const)]];
    if (field.enum) return [[key, fc.constantFrom(...field.enum)]];
    if (field.type === "boolean") return [[key, fc.boolean()]];
    if (field.type !== "number") return [];
    const { minimum: min, maximum: max } = field;
    const even = fc.integer({ min: 0, max: 1000 }).map((step) => Math.min(max, min + ((max - min) * step) / 1000));
    return [[key, fc.oneof(fc.constantFrom(field.default, min, max), even, fc.double({ min, max, noNaN: true }))]];
  });
  return fc.record(Object.fromEntries(fields));
}

/** The parts that run with nothing but their kind. The others need a file, and have tests of their own. */
export const selfContained = (role) =>
  PARTS[role].filter(({ kind, schema, replay }) => !replay && schema.safeParse({ kind }).success);

/** Costly drives are tried only when a test fixes one. */
const anyPart = (role) =>
  fc.oneof(
    ...selfContained(role)
      .filter((part) => !part.costly)
      .map((part) => settingsOf(part.schema)),
  );

export const anyRecipe = (fixed = {}) =>
  fc.record({
    seconds: fc.constantFrom(0.1, 2),
    stepHz: fc.constantFrom(10, 30, 50, 60),
    seed: fc.integer(),
    leadInSeconds: fc.constantFrom(0, 0.01, 2),
    drive: anyPart("drive"),
    sender: anyPart("sender"),
    packet: settingsOf(packetSchema),
    network: settingsOf(networkSchema),
    predictor: anyPart("predictor"),
    blender: anyPart("blender"),
    ...fixed,
  });
