import { z } from "zod";
import { asValues, withValues } from "@/components/forms/fields";
import { onDriveOf } from "@/components/recipe/recipe-parts";
import { startingPointOf } from "@/components/recipe/starting-points";
import { itemAt } from "@/lib/arrays";
import { viewSchema } from "@/lib/clip/view";
import { shownInstead } from "@/lib/replication/benchmark";
import { type Recipe, receiverOf, recipeSchema } from "@/lib/replication/recipe";
import { scenarioOf } from "@/lib/replication/scenarios";
import { sweepSchema } from "@/lib/replication/sweep-plan";

export const LETTERS = "ABCD";
export const LONGEST_NAME = 60;

const { seeds, spreadStarts, families } = sweepSchema.shape;

const replicaSchema = z.strictObject({
  /** Empty to be named after its parts. */
  name: z.string().max(LONGEST_NAME).default(""),
  recipe: recipeSchema,
  shown: z.boolean().default(true),
  /** Empty until the user chooses what to sweep. */
  vary: z.array(families.element.shape.vary.element).max(2).default([]),
  /** Its recipes under the other scenarios that it has been in, to come back to. An address drops incomplete ones. */
  setAside: z.array(recipeSchema).catch([]).default([]),
});

export const samplingSchema = z.strictObject({
  seeds: seeds.meta({ title: "Seeds", description: "Runs for each point, counting up from the drive's seed." }),
  spreadStarts: spreadStarts.meta({
    title: "Start each seed elsewhere on the lap",
    description: "Spreads the start points evenly, on a drive that has laps.",
  }),
});

/** All that the workbench's address holds. */
export const benchSchema = z
  .strictObject({
    replicas: z.array(replicaSchema).min(1).max(LETTERS.length),
    /** The replica in the form. */
    selected: z.int().min(0).default(0),
    sameNetwork: z.boolean().default(false),
    view: viewSchema.prefault({}),
    sampling: samplingSchema.prefault({}),
    /** The sweep's chart. */
    plotted: z
      .strictObject({
        measure: z.string().default("meanError"),
        against: z.enum(["bandwidth", "parameter"]).default("bandwidth"),
      })
      .prefault({}),
  })
  .refine(({ replicas, selected }) => selected < replicas.length, "the selected replica is missing")
  .refine(({ replicas }) => replicas.some(({ shown }) => shown), "no replica is shown")
  .transform((bench) => withRecipe(bench, bench.selected, itemAt(bench.replicas, bench.selected).recipe));

export type Bench = z.output<typeof benchSchema.in>;
export type BenchInput = z.input<typeof benchSchema>;
export type Replica = z.output<typeof replicaSchema>;

interface Replicas {
  replicas: Replica[];
  sameNetwork: boolean;
}

/** The scheme of `own` on the drive of `recipe`, or that recipe's own scheme where the other does not fit there. */
function following(recipe: Recipe, own: Recipe): Recipe {
  const followed = onDriveOf(recipe, own);
  const misfits = recipe.scenario !== own.scenario && recipeSchema.safeParse(followed).error;
  return misfits && recipeSchema.safeParse(recipe).success ? recipe : followed;
}

/**
 * Sets one replica's recipe. The others follow it onto its drive and, if they share one, its network. Going to another
 * scenario sets each recipe aside, and coming back brings them back.
 */
export function withRecipe<State extends Replicas>(bench: State, index: number, wanted: Recipe): State {
  const moves = wanted.scenario !== itemAt(bench.replicas, index).recipe.scenario;
  const isThere = ({ scenario }: Recipe): boolean => scenario === wanted.scenario;
  const formerOf = ({ setAside }: Replica): Recipe | undefined => (moves ? setAside.find(isThere) : undefined);
  const recipe = formerOf(itemAt(bench.replicas, index)) ?? wanted;
  const shared = bench.sameNetwork ? { network: recipe.network } : {};
  const replicas = bench.replicas.map((replica, at) => ({
    ...replica,
    recipe:
      at === index ? recipe : (withValues(following(recipe, formerOf(replica) ?? replica.recipe), shared) as Recipe),
    setAside: moves ? [...replica.setAside.filter((each) => !isThere(each)), replica.recipe] : replica.setAside,
  }));
  return { ...bench, replicas };
}

export function withReplica(bench: Bench, index: number, change: Partial<Omit<Replica, "recipe">>): Bench {
  return { ...bench, replicas: bench.replicas.with(index, { ...itemAt(bench.replicas, index), ...change }) };
}

export function withCopy(bench: Bench): Bench {
  const copy = { ...itemAt(bench.replicas, bench.selected), name: "", shown: true };
  return { ...bench, replicas: [...bench.replicas, copy], selected: bench.replicas.length };
}

export function without(bench: Bench, index: number): Bench {
  const selected = Math.max(0, bench.selected - (index <= bench.selected ? 1 : 0));
  const rest = { ...bench, replicas: bench.replicas.toSpliced(index, 1), selected };
  return rest.replicas.some(({ shown }) => shown) ? rest : withReplica(rest, selected, { shown: true });
}

/** It holds no number, so that it stays true along a sweep. */
export function nameOf({ name, recipe }: Pick<Replica, "name" | "recipe">): string {
  if (name.trim()) return name.trim();
  const instead = shownInstead(recipe);
  if (instead) return instead.name;
  const choice = recipe.scenario && asValues(recipe)[itemAt(scenarioOf(recipe).schemeKeys, 0)];
  if (choice && !("sender" in recipe)) return String(choice);
  const kinds = (receiverOf(recipe) ? ["sender", "receiver"] : ["sender", "predictor", "blender"]).map(
    (key) => asValues(asValues(recipe)[key]).kind,
  );
  const scheme = startingPointOf(recipe)?.name ?? (kinds.filter(Boolean).join(" + ") || "replica");
  return choice ? `${choice}, ${scheme}` : scheme;
}

export function labelOf(replica: Pick<Replica, "name" | "recipe">, index: number): string {
  return `${LETTERS[index]}: ${nameOf(replica)}`;
}
