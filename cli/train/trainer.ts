import { z } from "zod";
import { itemAt } from "@/lib/arrays";
import type { Random } from "@/lib/maths/random";
import { vehicleParameters } from "@/lib/replication/car/vehicle";
import type { LearnedModel } from "@/lib/replication/learned/model";
import { FORMS } from "@/lib/replication/learned/motion";
import type { Network } from "@/lib/replication/learned/network";
import type { Lesson } from "./fit";

export const trainingSchema = z.object({
  ...vehicleParameters,
  seed: z.int().default(1),
  steps: z.int().min(1).max(1e7).default(8000),
  drives: z.int().min(2).max(20_000).optional(),
  form: z.enum(FORMS).default("residual"),
  horizonMs: z.number().min(100).max(5000).default(1000),
  recorded: z.array(z.string()).optional(),
});

export type Training = z.output<typeof trainingSchema>;

interface Trained {
  model: LearnedModel;
  /** A table of errors on what was kept out of training, with its header. */
  report: string[][];
}

export type Trainer = (training: Training, fit: (lesson: Lesson) => Promise<Network>) => Promise<Trained>;

/** Dividing by the square of any shorter age would magnify noise. */
export const SHORTEST_AGE = 0.05;
const SHARE_HELD_OUT = 0.2;

/** Whole drives are held out, because neighbouring steps of one drive are near copies. */
export function holdOut<Item>(items: readonly Item[]): { taught: Item[]; unseen: Item[] } {
  const count = Math.ceil(items.length * SHARE_HELD_OUT);
  return { taught: items.slice(0, -count), unseen: items.slice(-count) };
}

export function pickAtRandom<Item>(items: readonly Item[], random: Random): Item {
  return itemAt(items, Math.floor(random() * items.length));
}
