import { z } from "zod";
import type { Random } from "@/lib/maths/random";
import { intervalOf } from "@/lib/maths/search";
import { type Loader, quantity } from "../declaration";
import { SAME_TIME } from "../state";
import { at, lastOf } from "../traces/motion/series";
import { loadSource, needingSource, sourceParameters } from "../traces/source";
import { LONGEST_DELAY_MS, type RecordedNetwork, readRecordedNetwork } from "./recorded-network";

const MOST_RECORDED_DELAYS = 10_000;

const { schema: recordedSchema } = needingSource({
  schema: z.strictObject({
    ...sourceParameters("network"),
    fromSeconds: quantity(
      { title: "From", unit: "s", description: "Where in the recording the clip starts. At its end it begins again." },
      { min: 0, max: 24 * 3600, default: 0 },
    ),
  }),
});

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
    recorded: recordedSchema.optional().meta({
      title: "Recorded network",
      description: "A real network's delays and losses, replayed by the clock. The settings above add to them.",
    }),
  })
  .meta({ title: "Network", description: "What happens to a packet on its way." });

export type NetworkSettings = z.output<typeof networkSchema>;

/** A network's settings, with its recording read. */
export type Network = Omit<NetworkSettings, "recorded"> & { recorded?: RecordedNetwork & { fromSeconds: number } };

export const PERFECT_NETWORK: Omit<NetworkSettings, "recorded"> = networkSchema.parse({});

/** A sweep runs one recording thousands of times. */
const lastRead = new WeakMap<Loader, { key: string; recording: RecordedNetwork }>();

export async function loadNetwork({ recorded, ...settings }: NetworkSettings, loader: Loader): Promise<Network> {
  if (!recorded) return settings;
  const key = JSON.stringify([recorded.asset, recorded.file]);
  let read = lastRead.get(loader);
  if (read?.key !== key) {
    const { bytes, name } = await loadSource(recorded, loader);
    read = { key, recording: await readRecordedNetwork(bytes, name) };
    lastRead.set(loader, read);
  }
  return { ...settings, recorded: { ...read.recording, fromSeconds: recorded.fromSeconds } };
}

function meanDelay(delays: Iterable<number | null>): number | undefined {
  let [sum, count] = [0, 0];
  for (const delay of delays) if (delay !== null && !Number.isNaN(delay)) [sum, count] = [sum + delay, count + 1];
  return count > 0 ? sum / count : undefined;
}

/** The delay that a receiver would expect, in seconds. */
export function usualLatency({ latencyMs, delaysMs, recorded }: Network): number {
  return ((meanDelay(delaysMs) ?? latencyMs) + (meanDelay(recorded?.delaysMs ?? []) ?? 0)) / 1000;
}

/** NaN for a loss. */
function recordedMs({ recorded }: Network, time: number): number {
  if (!recorded) return 0;
  const { times, delaysMs, seconds, fromSeconds } = recorded;
  const since = fromSeconds + time + SAME_TIME;
  const within = since - seconds * Math.floor(since / seconds);
  return within >= lastOf(times) ? lastOf(delaysMs) : at(delaysMs, intervalOf(times, within));
}

/** Each call takes the time at which the next packet is sent, and gives its delay in seconds, or null if it is lost. */
export function createChannel(settings: Network, random: Random): (time: number) => number | null {
  const { latencyMs, jitter, loss, burstLength, reorder, reorderMs, delaysMs } = settings;
  // Gilbert's two-state chain, with `loss` as its long-run share.
  const lossAfterLoss = Math.max(loss, 1 - 1 / burstLength);
  const lossAfterArrival = loss === 1 ? 1 : (loss * (1 - lossAfterLoss)) / (1 - loss);
  let chanceOfLoss = loss;
  let count = 0;
  return (time) => {
    // Always three draws, so that changing one setting leaves the others' luck alone.
    const jitteredMs = latencyMs * (1 + jitter * (2 * random() - 1));
    const lost = random() < chanceOfLoss;
    const heldMs = random() < reorder ? reorderMs : 0;
    chanceOfLoss = lost ? lossAfterLoss : lossAfterArrival;
    const delayMs = delaysMs.length > 0 ? (delaysMs[count++ % delaysMs.length] ?? null) : jitteredMs;
    const replayedMs = recordedMs(settings, time);
    return lost || delayMs === null || Number.isNaN(replayedMs) ? null : (delayMs + heldMs + replayedMs) / 1000;
  };
}
