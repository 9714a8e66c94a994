import { itemAt } from "@/lib/arrays";
import { type View, viewSchema } from "@/lib/clip/view";
import { InputError } from "@/lib/input-error";
import { CONDITIONS_LIMIT } from "@/lib/limits";
import { takenColumns } from "@/lib/protocol/consistency";
import type { Condition, FactorValue, Protocol } from "@/lib/protocol/schema";
import type { PartRole } from "@/lib/replication/parts";
import { PARTS } from "@/lib/replication/parts";
import { receiverSchemaOf } from "@/lib/replication/plugins/declared";
import type { PluginDeclaration } from "@/lib/replication/plugins/plugin";
import { type Recipe, receiverOf, withKeys } from "@/lib/replication/recipe";
import { isHolder, settingAt, withSetting } from "@/lib/setting-paths";
import { usesSetting, withPart } from "./bulk-edits";
import { CAMERA_PATH, factorName, listFactors, withFactors } from "./factors";
import type { FamilySettings } from "./families";
import { conditionName, withConditions } from "./families";
import type { LabelOf } from "./settings";

export interface Factor {
  /** A number such as `sender.threshold`, a switch, a word such as `strategy`, or a part's kind such as `sender.kind`. */
  path: string;
  values: FactorValue[];
}

export interface ConditionGrid {
  /** What every cell starts from. */
  base: Pick<Condition, "clipsShown" | "view"> & { clips: Recipe[] };
  factors: Factor[];
  /** The numeric factor that is each family's level. Each combination of the others is a family. */
  levelPath: string | null;
  /** The study, for its camera and for the names that its factors cannot have. */
  study?: Pick<Protocol, "view" | "scales">;
  /** Those that `blender.kind` may name. */
  plugins?: readonly PluginDeclaration[];
}

export type GridDesign = Pick<Protocol, "conditions" | "families">;

const isKind = (path: string): boolean => path.endsWith(".kind");
const partOfPath = (path: string): string => itemAt(path.split("."), 0);

/** The key of the part that fills a role. A plug-in counts as a kind of blender. */
export function keyFilling(recipe: Recipe, role: string): string {
  return role === "blender" && receiverOf(recipe) ? "receiver" : role;
}

/** Another kind of part, with the settings that mean the same in both. Null if it needs more, such as an upload. */
export function withKind(
  recipe: Recipe,
  role: PartRole,
  kind: string,
  plugins: readonly PluginDeclaration[] = [],
): Recipe | null {
  const old = settingAt(recipe, keyFilling(recipe, role));
  if (settingAt(old, "kind") === kind) return recipe;
  const schemaOf = (name: unknown) => PARTS[role].find((part) => part.kind === name)?.schema;
  const plugin = role === "blender" ? plugins.find((each) => each.kind === kind) : undefined;
  if (plugin) return withKeys(recipe, { receiver: receiverSchemaOf(plugin).parse({ kind }) });
  const [from, to] = [schemaOf(settingAt(old, "kind")), schemaOf(kind)];
  const shared = Object.entries(isHolder(old) ? old : {}).filter(
    ([key]) => key !== "asset" && to?.shape[key] && to.shape[key].meta()?.unit === from?.shape[key]?.meta()?.unit,
  );
  const part = to?.safeParse({ ...Object.fromEntries(shared), kind }).data ?? to?.safeParse({ kind }).data;
  return part ? withPart(recipe, role, part) : null;
}

type Cell = { path: string; value: FactorValue }[];

function withCell(base: Recipe, cell: Cell, labelOf: LabelOf, plugins?: readonly PluginDeclaration[]): Recipe {
  // Kinds and words go first, since they decide which other settings there are.
  const ordered = cell.toSorted((a, b) => Number(typeof b.value === "string") - Number(typeof a.value === "string"));
  return ordered.reduce((recipe, { path, value }) => {
    const part = partOfPath(path);
    if (isKind(path)) {
      const changed = withKind(recipe, part as PartRole, String(value), plugins);
      if (!changed) throw new InputError(`The ${part} “${value}” needs an upload, so it cannot be part of a grid.`);
      return changed;
    }
    if (usesSetting(recipe, path)) return withSetting(recipe, path, value);
    const filling = keyFilling(recipe, part === "receiver" ? "blender" : part);
    const kind = settingAt(recipe, `${filling}.kind`);
    const holder =
      kind && (filling !== part || settingAt(recipe, path) === undefined)
        ? `The ${filling === "receiver" ? "plug-in" : filling} “${kind}”`
        : recipe.scenario
          ? `With these choices, the ${recipe.scenario} scenario`
          : "A clip with no sender";
    throw new InputError(`${holder} has no ${labelOf(base, path).title.toLowerCase()}. Give it a grid of its own.`);
  }, base);
}

function withCamera(view: View | undefined, kind: FactorValue): View {
  return view?.camera.kind === kind ? view : viewSchema.parse({ ...view, camera: { kind } });
}

function describeCell(cell: Cell, recipe: Recipe, labelOf: LabelOf): string[] {
  return cell.map(({ path, value }) => {
    if (typeof value === "string") return value;
    const { title, unit } = labelOf(recipe, path);
    const amount = typeof value === "boolean" ? (value ? "on" : "off") : `${value} ${unit === "fraction" ? "" : unit}`;
    return `${title.toLowerCase()} ${amount}`.trim();
  });
}

/** One condition for each combination of the factors' values. Throws an InputError that says why there is none. */
export function buildGrid({ base, factors, levelPath, plugins, study }: ConditionGrid, labelOf: LabelOf): GridDesign {
  const count = factors.reduce((product, { values }) => product * values.length, 1);
  if (factors.length === 0 || count === 0) throw new InputError("Give each factor at least one value.");
  if (count > CONDITIONS_LIMIT) {
    throw new InputError(`This makes ${count} conditions, over the limit of ${CONDITIONS_LIMIT}.`);
  }
  const levelLast = factors.toSorted((a, b) => Number(a.path === levelPath) - Number(b.path === levelPath));
  const cells = levelLast.reduce<Cell[]>(
    (partial, { path, values }) => partial.flatMap((cell) => values.map((value) => [...cell, { path, value }])),
    [[]],
  );
  const taken = takenColumns(study ?? { scales: [] });
  const names = new Map<string, string>();
  for (const { path } of factors)
    names.set(
      path,
      factorName(path, (name) => taken.has(name) || [...names.values()].includes(name)),
    );
  const families = new Map<string, FamilySettings>();
  const conditions = cells.map((cell): Condition => {
    const clips = base.clips.map((clip) =>
      withCell(
        clip,
        cell.filter(({ path }) => path !== CAMERA_PATH),
        labelOf,
        plugins,
      ),
    );
    const [recipe, rest] = [itemAt(clips, 0), cell.filter(({ path }) => path !== levelPath)];
    const camera = cell.find(({ path }) => path === CAMERA_PATH)?.value;
    const common = {
      role: "test" as const,
      clips,
      clipsShown: base.clipsShown,
      view: camera === undefined ? base.view : withCamera(base.view ?? study?.view, camera),
      factors: Object.fromEntries(cell.map(({ path, value }) => [names.get(path), value])),
    };
    const words = describeCell(rest, recipe, labelOf);
    if (levelPath === null) return { name: words.join(", "), family: null, level: null, ...common };
    const { title, unit } = labelOf(recipe, levelPath);
    const isScheme = ["sender", "blender", "receiver"].includes(partOfPath(levelPath));
    const lead = isScheme ? String(settingAt(recipe, `${partOfPath(levelPath)}.kind`)) : title.toLowerCase();
    const family = [...new Set([lead, ...words])].join(", ");
    families.set(family, { name: family, direction: "falling", unit });
    const level = Number(settingAt(recipe, levelPath));
    return { name: conditionName(family, level), family, level, ...common };
  });
  return { conditions, families: [...families.values()] };
}

/** Replacing leaves hidden benchmarks and attention clips in place. A condition whose name is taken is not added. */
export function withGrid(protocol: Protocol, design: GridDesign, replace: boolean): Protocol {
  // Once any condition states its factors, those of the others would no longer be recognised.
  const states = !replace && design.conditions.some(({ factors }) => factors);
  const earlier = states ? withFactors(protocol, listFactors(protocol)) : protocol;
  const kept = withConditions(
    earlier,
    earlier.conditions.filter(({ role }) => !replace || role !== "test"),
  );
  const isNew = (taken: readonly { name: string }[]) => {
    const names = new Set(taken.map(({ name }) => name));
    return ({ name }: { name: string }) => !names.has(name);
  };
  const added = design.conditions.filter(isNew(kept.conditions));
  return {
    ...kept,
    conditions: replace ? [...added, ...kept.conditions] : [...kept.conditions, ...added],
    families: [...kept.families, ...design.families.filter(isNew(kept.families))],
  };
}
