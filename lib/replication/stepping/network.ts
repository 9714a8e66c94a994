import { z } from "zod";
import type { Random } from "@/lib/maths/random";
import { quantity } from "../declaration";

const LONGEST_DELAY_MS = 10_000;
const MOST_RECORDED_DELAYS = 10_000;

export const networkSchema = z
  .strictObject({
    latencyMs: quantity(
      { title: "Latency", unit: "ms", description: "One way." },
      { min: 0, max: LONGEST_DELAY_MS, default: 0 },
    ),
    jitter: quantity(
      { title: "Jitter", unit: "fraction", description: "Each delay is uniform within this share of the latency." },
      { min: 0, max: 1, default: 0 },
    ),
    loss: quantity(
      { title: "Loss", unit: "fraction", description: "The share of packets that never arrive." },
      { min: 0, max: 1, default: 0 },
    ),
    burstLength: quantity(
      { title: "Burst length", unit: "packets", description: "The mean run of losses. 1 makes losses independent." },
      { min: 1, max: 1000, default: 1 },
    ),
    reorder: quantity(
      { title: "Reordering", unit: "fraction", description: "The share of packets held back, for others to overtake." },
      { min: 0, max: 1, default: 0 },
    ),
    reorderMs: quantity(
      { title: "Reordering delay", unit: "ms", description: "How long such a packet is held back." },
      { min: 0, max: LONGEST_DELAY_MS, default: 150 },
    ),
    delaysMs: z.array(z.number().min(0).max(LONGEST_DELAY_MS).nullable()).max(MOST_RECORDED_DELAYS).default([]).meta({
      title: "Recorded delays",
      unit: "ms",
      description: "One for each packet in turn, repeating, in place of latency and jitter. null is a loss.",
    }),
  })
  .meta({ title: "Network", description: "What happens to a packet on its way." });

export type NetworkSettings = z.output<typeof networkSchema>;

export const PERFECT_NETWORK: NetworkSettings = networkSchema.parse({});

/** The delay that a receiver would expect, in seconds. */
export function usualLatency({ latencyMs, delaysMs }: NetworkSettings): number {
  const recorded = delaysMs.filter((delay) => delay !== null);
  return (recorded.length > 0 ? recorded.reduce((sum, delay) => sum + delay) / recorded.length : latencyMs) / 1000;
}

/** Each call gives the next packet's delay in seconds, or null if it is lost. */
export function createChannel(settings: NetworkSettings, random: Random): () => number | null {
  const { latencyMs, jitter, loss, burstLength, reorder, reorderMs, delaysMs } = settings;
  // Gilbert's two-state chain, with `loss` as its long-run share.
  const lossAfterLoss = Math.max(loss, 1 - 1 / burstLength);
  const lossAfterArrival = loss === 1 ? 1 : (loss * (1 - lossAfterLoss)) / (1 - loss);
  let chanceOfLoss = loss;
  let count = 0;
  return () => {
    // Always three draws, so that changing one setting leaves the others' luck alone.
    const jitteredMs = latencyMs * (1 + jitter * (2 * random() - 1));
    const lost = random() < chanceOfLoss;
    const heldMs = random() < reorder ? reorderMs : 0;
    chanceOfLoss = lost ? lossAfterLoss : lossAfterArrival;
    const delayMs = delaysMs.length > 0 ? (delaysMs[count++ % delaysMs.length] ?? null) : jitteredMs;
    return lost || delayMs === null ? null : (delayMs + heldMs) / 1000;
  };
}
