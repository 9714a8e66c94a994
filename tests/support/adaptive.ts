import { methodOf } from "../../lib/methods";
import { shortProtocol, shortRecipe } from "./studies";

/** Ladders of one-second clips, by the kind of their sender. */
export function adaptiveProtocol(method, adaptive, ladders = { spatial: [0.25, 0.5, 1, 2, 4, 8, 16] }, changes = {}) {
  const conditions = Object.entries(ladders).flatMap(([family, levels]) =>
    levels.map((level) => ({
      name: `${family} ${level}`,
      family,
      level,
      clips: [{ ...shortRecipe(level), sender: { kind: family, threshold: level } }],
    })),
  );
  const { usual: scales } = methodOf({ method }).scales;
  return shortProtocol({ method, scales, continuous: "off", comments: false, conditions, adaptive, ...changes });
}
