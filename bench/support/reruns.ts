import { itemAt } from "@/lib/arrays";
import { randomStream } from "@/lib/maths/random";
import type { Footage } from "@/lib/replication/artefacts/footage";
import { footageOfRun } from "@/lib/replication/artefacts/of-run";
import { startingAt } from "@/lib/replication/drives/true-drive";
import { recipeSchema } from "@/lib/replication/recipe";
import { createSimulator } from "@/lib/replication/simulate";
import { numbersFrom, type Series } from "@/lib/replication/traces/motion/series";

const periodic = (intervalMs: number) => ({ kind: "periodic", intervalMs });

const NETCODES = {
  "first order, snapping, 10 Hz": { sender: periodic(100), network: { latencyMs: 60, jitter: 0.2, loss: 0.05 } },
  "second order, blended, 10 Hz": {
    sender: periodic(100),
    predictor: { kind: "second-order" },
    blender: { kind: "pvb", blendMs: 200 },
    network: { latencyMs: 80, jitter: 0.3, loss: 0.1 },
  },
  "interpolated, 30 Hz, bursts of loss": {
    sender: periodic(33),
    blender: { kind: "interpolation", delayMs: 100, extrapolateMs: 100 },
    network: { latencyMs: 50, jitter: 0.2, loss: 0.03, burstLength: 2 },
  },
  "a threshold of 0.3 m, decaying offsets": {
    sender: { kind: "spatial", threshold: 0.3, heartbeatMs: 300 },
    blender: { kind: "offset-decay" },
    network: { latencyMs: 50, jitter: 0.2, loss: 0.02 },
  },
  "smoothed, 15 Hz, bursts of loss": {
    sender: periodic(66),
    blender: { kind: "linear", lagMs: 150 },
    network: { latencyMs: 100, jitter: 0.2, loss: 0.08, burstLength: 2 },
  },
};

type Netcode = (typeof NETCODES)[keyof typeof NETCODES];

const improved = (netcode: Netcode) => ({
  ...netcode,
  network: { ...netcode.network, latencyMs: netcode.network.latencyMs / 2, loss: netcode.network.loss / 3 },
});

/** Frames of 7 to 28 ms, from those of 7 ms. */
function unevenly(footage: Footage, seed: number): Footage {
  const random = randomStream(seed, "frames");
  const cars = footage.cars.map(({ name, time, truth, replica }) => {
    const kept: number[] = [];
    for (let frame = 0; frame < time.length; frame += 1 + Math.floor(4 * random())) kept.push(frame);
    const pick = (values: Series) => numbersFrom(kept.length, (index) => values[itemAt(kept, index)] ?? 0);
    const poses = ({ x, y, z, heading }: typeof truth) => ({
      x: pick(x),
      y: pick(y),
      z: z && pick(z),
      heading: pick(heading),
    });
    return { name, time: pick(time), truth: poses(truth), replica: poses(replica) };
  });
  return { ...footage, cars };
}

/** Each has other packet losses than its baseline, which is at 60 frames a second. */
const RERUNS = {
  "other losses": { stepHz: 60, lap: 0 },
  "an improvement": { stepHz: 60, lap: 0 },
  "another lap": { stepHz: 60, lap: 1 },
  "30 frames a second": { stepHz: 30, lap: 0 },
  "144 frames a second": { stepHz: 144, lap: 0 },
  "uneven frames, another lap": { stepHz: 144, lap: 1 },
};

export interface Rerun {
  drive: number;
  netcode: string;
  kind: string;
  before: Footage;
  now: Footage;
}

/** Pairs of a minute each, between which the netcode got no worse. No run is in two pairs. */
export async function* rerunsOn(drives: readonly object[], repeats: number, firstSeed: number): AsyncGenerator<Rerun> {
  let seed = firstSeed;
  for (const [index, drive] of drives.entries()) {
    // Each simulator keeps its last drive.
    const [forBefore, forNow] = [createSimulator(), createSimulator()];
    const run = async (simulator: typeof forNow, netcode: object, { stepHz, lap }: { stepHz: number; lap: number }) => {
      const recipe = recipeSchema.parse({ ...netcode, drive, stepHz, seconds: 60, seed: firstSeed + 10 * index + lap });
      const footage = footageOfRun(await simulator.run(startingAt(recipe, 0.37 * lap), seed++));
      // As in a log, which has no road of its own.
      return { ...footage, road: { width: 10 } };
    };
    for (const [kind, setting] of Object.entries(RERUNS)) {
      for (const [name, netcode] of Object.entries(NETCODES)) {
        for (let repeat = 0; repeat < repeats; repeat++) {
          const before = await run(forBefore, netcode, RERUNS["other losses"]);
          const now = await run(forNow, kind === "an improvement" ? improved(netcode) : netcode, setting);
          yield {
            drive: index,
            netcode: name,
            kind,
            before,
            now: kind.startsWith("uneven") ? unevenly(now, seed) : now,
          };
        }
      }
    }
  }
}
