import stringify from "safe-stable-stringify";
import type { z } from "zod";
import { groupBy } from "@/lib/arrays";
import type { View } from "@/lib/clip/view";
import { viewSchema } from "@/lib/clip/view";
import { usesSetting } from "@/lib/design/bulk-edits";
import { receiverInUse } from "@/lib/replication/benchmark";
import type { Part } from "@/lib/replication/declaration";
import { partOf } from "@/lib/replication/declaration";
import type { PartRole } from "@/lib/replication/parts";
import { PARTS, replayOf } from "@/lib/replication/parts";
import { receiverSchemaOf } from "@/lib/replication/plugins/declared";
import type { PluginRecord } from "@/lib/replication/plugins/plugin";
import type { DriveRecipe, Recipe, ScenarioRecipe } from "@/lib/replication/recipe";
import { SCENARIOS } from "@/lib/replication/scenarios";
import { PURSUIT_FIELDS } from "@/lib/replication/scenarios/pursuit/pursuit";
import { networkSchema } from "@/lib/replication/stepping/network";
import { settingAt } from "@/lib/setting-paths";

// Settings in words, for a methods section. Names and units come from the declarations.

const AND = new Intl.ListFormat("en-GB");
const OR = new Intl.ListFormat("en-GB", { type: "disjunction" });

export const allOf = (items: Iterable<string>): string => AND.format(new Set(items));
export const anyOf = (items: Iterable<string>): string => OR.format(new Set(items));

function valueText(value: unknown, unit: unknown): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value !== "number") return typeof value === "string" ? value : (stringify(value) ?? "none");
  return unit === "fraction" ? `${Number((100 * value).toPrecision(6))}%` : String(value);
}

/** Each parameter with the values that it took. `isIdle` says which defaults are not worth a mention. */
function parameters(
  schema: Pick<z.ZodObject, "shape">,
  settings: readonly object[],
  isIdle: (value: unknown) => boolean,
): string {
  const phrases = Object.entries(schema.shape).flatMap(([key, field]: [string, z.ZodType]) => {
    const values = settings.map((each) => (each as Record<string, unknown>)[key]);
    const usual = stringify(field.safeParse(undefined).data);
    if (key === "kind" || values.every((value) => stringify(value) === usual && isIdle(value))) return [];
    const { title = key, unit = "" } = field.meta() ?? {};
    const suffix = unit === "" || unit === "fraction" ? "" : ` ${unit}`;
    const name = title.replace(/^[A-Z](?![A-Z])/, (capital) => capital.toLowerCase());
    return `${name} ${anyOf(values.map((value) => valueText(value, unit)))}${suffix}`;
  });
  return phrases.length > 0 ? ` (${phrases.join("; ")})` : "";
}

function kinds(noun: string, settings: readonly { kind: string }[], schemaOf: (kind: string) => z.ZodObject): string {
  const isIdle = (value: unknown) => value === 0 || value === undefined || stringify(value) === "{}";
  const byKind = [...groupBy(settings, ({ kind }) => kind)];
  return anyOf(byKind.map(([kind, own]) => `the ${kind} ${noun}${parameters(schemaOf(kind), own, isIdle)}`));
}

const DECLARED = { ...PARTS, world: PURSUIT_FIELDS };

/** Empty if none of the recipes uses such a part. */
function part(role: PartRole | "world", recipes: readonly Recipe[]): string {
  const users = recipes.filter((recipe) => usesSetting(recipe, `${role}.kind`));
  return kinds(
    role,
    users.map((recipe) => settingAt(recipe, role) as { kind: string }),
    (kind) => partOf<Part>(DECLARED[role], kind).schema,
  );
}

/** The blenders, and the plug-ins that stand in their place. */
function farEnds(recipes: readonly Recipe[], plugins: readonly PluginRecord[]): string {
  const receivers = recipes.flatMap((recipe) => receiverInUse(recipe) ?? []);
  const schemaOf = (kind: string) => receiverSchemaOf(plugins.find((each) => each.kind === kind) ?? { kind });
  return anyOf([part("blender", recipes), kinds("plug-in", receivers, schemaOf)].filter(Boolean));
}

function networkOf(recipes: readonly Recipe[]): string {
  const users = recipes.filter((recipe) => usesSetting(recipe, "network.loss"));
  const { recorded: _, ...shape } = networkSchema.shape;
  const settings = parameters(
    { shape },
    users.map(({ network }) => network),
    () => true,
  );
  const recordings = users.flatMap(({ network: { recorded } }) =>
    recorded ? `${recorded.file ?? `upload ${recorded.asset?.slice(0, 8)}`} from ${recorded.fromSeconds} s` : [],
  );
  if (recordings.length > 0) {
    const where = recordings.length < users.length ? "in some clips replayed" : "replayed";
    return `a simulated network${settings} that ${where} recorded delays and losses (${anyOf(recordings)})`;
  }
  return settings ? `a simulated network${settings}` : "a perfect network";
}

const TOLD_ELSEWHERE = ["scenario", "seconds", "stepHz", "seed", "leadInSeconds", "packet", "network", "receiver"];

function describeScenarios(recipes: readonly ScenarioRecipe[], plugins: readonly PluginRecord[]): string[] {
  if (recipes.length === 0) return [];
  const scenarios = SCENARIOS.flatMap(({ name, schema }) => {
    const own = recipes.filter(({ scenario }) => scenario === name);
    const isTold = (key: string): boolean =>
      !TOLD_ELSEWHERE.includes(key) && !(key in DECLARED) && own.some((recipe) => usesSetting(recipe, key));
    const shape = Object.fromEntries(Object.entries(schema.shape).filter(([key]) => isTold(key)));
    return own.length > 0 ? `the ${name} scenario${parameters({ shape }, own, (value) => value === 0)}` : [];
  });
  const scheme = [part("predictor", recipes), farEnds(recipes, plugins)];
  return [anyOf(scenarios), part("world", recipes), part("sender", recipes), networkOf(recipes), ...scheme].filter(
    Boolean,
  );
}

/** A phrase for each of the drive, sender, network, predictor and blender. The true drive has only the first. */
function describeDrives(recipes: readonly DriveRecipe[], plugins: readonly PluginRecord[]): string[] {
  if (recipes.length === 0) return [];
  const replicas = recipes.filter(({ sender }) => sender && !replayOf(sender));
  // A game's own network, predictor and blender are not known, and the recipe's were not applied.
  const logged = [...new Set(recipes.flatMap(({ sender }) => replayOf(sender)?.inMethods ?? []))];
  if (replicas.length === 0) return [part("drive", recipes), ...logged];
  return [
    part("drive", recipes),
    part("sender", replicas),
    networkOf(replicas),
    part("predictor", replicas),
    farEnds(replicas, plugins),
    ...logged,
  ];
}

export function describeRecipes(recipes: readonly Recipe[], plugins: readonly PluginRecord[] = []): string[] {
  return [
    ...describeDrives(
      recipes.filter((recipe) => recipe.scenario === undefined),
      plugins,
    ),
    ...describeScenarios(
      recipes.filter((recipe) => recipe.scenario !== undefined),
      plugins,
    ),
  ];
}

export function describePlugin({ kind, hash, description }: PluginRecord): string {
  const quoted = description ? `, which describes itself as “${description.replace(/\.$/, "")}”,` : "";
  return `The plug-in ${kind}${quoted} had the SHA-256 ${hash}; with it, the predictor was only the sender's model.`;
}

export function describeViews(views: readonly View[]): string {
  const { options } = viewSchema.shape.camera.unwrap();
  const schemaOf = (kind: string) => options.find(({ shape }) => shape.kind.value === kind) ?? options[0];
  const cameras = kinds(
    "camera",
    views.map(({ camera }) => camera),
    schemaOf,
  );
  return `${cameras}, with cars drawn ${anyOf(views.map(({ carLength }) => String(carLength)))} m long`;
}
