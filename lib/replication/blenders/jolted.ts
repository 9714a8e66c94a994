import { quantity } from "../declaration";
import { defineBlender } from "./blender";
import { offsetDecay } from "./offset-decay";

const GRAVITY = 9.81;

export const jolted = defineBlender({
  kind: "jolted",
  description: "As `offset-decay`, but a packet throws a grounded car upwards, as when a game's physics fights it.",
  source: "Ghostlap",
  parameters: {
    ...offsetDecay.parameters,
    hopHeight: quantity(
      { title: "Hop", unit: "m", description: "How high the car is thrown." },
      { min: 0, max: 5, default: 0.1 },
    ),
  },
  create({ hopHeight, ...smoothing }, context) {
    const blend = offsetDecay.create(smoothing, context, undefined);
    const takeOffSpeed = Math.sqrt(2 * GRAVITY * hopHeight);
    const flightSeconds = (2 * takeOffSpeed) / GRAVITY;
    let thrownAt = -Infinity;
    return (view) => {
      if (view.superseded && view.time - thrownAt >= flightSeconds) thrownAt = view.time;
      const flown = Math.min(view.time - thrownAt, flightSeconds);
      const height = (GRAVITY / 2) * flown * (flightSeconds - flown);
      const { pose, snappedFrom } = blend(view);
      return { pose: { ...pose, z: pose.z + height }, snappedFrom };
    };
  },
});
