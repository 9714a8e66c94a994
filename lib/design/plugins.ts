import { z } from "zod";
import { parseInput } from "@/lib/input-error";
import type { Protocol } from "@/lib/protocol/schema";
import { receiverInUse } from "@/lib/replication/benchmark";
import { receiverSchemaOf } from "@/lib/replication/plugins/declared";
import type { PluginRecord } from "@/lib/replication/plugins/plugin";
import { receiverOf } from "@/lib/replication/recipe";
import { withSetting } from "@/lib/setting-paths";
import { allRecipes, mapRecipes } from "./bulk-edits";

// A protocol records each plug-in that it uses, with the hash of its code. So other code makes another version, and
// a study can say what was shown where the plug-in is not loaded.

const named = (records: readonly PluginRecord[] | undefined, kind: string | undefined): PluginRecord | undefined =>
  records?.find((record) => record.kind === kind);

/** In alphabetical order. */
export function pluginKindsIn(protocol: Protocol): string[] {
  return [...new Set(allRecipes(protocol).flatMap((recipe) => receiverInUse(recipe)?.kind ?? []))].sort();
}

function checkSettings(protocol: Protocol, plugins: readonly PluginRecord[]): void {
  const receiver = z.looseObject({ kind: z.string() }).superRefine((settings, context) => {
    const plugin = named(plugins, settings.kind);
    const issues = plugin && receiverSchemaOf(plugin).safeParse(settings).error?.issues;
    for (const issue of issues ?? []) context.addIssue({ ...issue });
  });
  const recipe = z.object({ receiver: receiver.optional() });
  const places = z.object({
    conditions: z.array(z.object({ clips: z.array(recipe) })),
    practice: z.array(recipe),
    benchmark: z.object({ recipe }).nullable(),
  });
  parseInput(z.object({ protocol: places }), { protocol });
}

/**
 * Records the plug-ins in use and, for those that are loaded, checks their settings and writes out their defaults.
 * Where a record is of other code than is loaded, `prefer` says which stands.
 */
export function withPluginsRecorded(
  protocol: Protocol,
  loaded: readonly PluginRecord[],
  prefer: "recorded" | "loaded",
): Protocol {
  const records = pluginKindsIn(protocol).flatMap((kind) => {
    const [recorded, present] = [named(protocol.plugins, kind), named(loaded, kind)];
    const keepsRecord = recorded && (!present || (prefer === "recorded" && recorded.hash !== present.hash));
    return (keepsRecord ? recorded : present) ?? [];
  });
  const recorded = withSetting(protocol, "plugins", records.length > 0 ? records : undefined);
  const atHand = records.filter((record) => loaded.includes(record));
  if (atHand.length === 0) return recorded;
  checkSettings(protocol, atHand);
  return mapRecipes(recorded, (recipe) => {
    const plugin = named(atHand, receiverOf(recipe)?.kind);
    return plugin ? withSetting(recipe, "receiver", receiverSchemaOf(plugin).parse(receiverOf(recipe))) : recipe;
  });
}

/** The kinds that both lists have, with different code. */
export function changedPlugins(before: readonly PluginRecord[] = [], after: readonly PluginRecord[] = []): string[] {
  return before.filter(({ kind, hash }) => (named(after, kind)?.hash ?? hash) !== hash).map(({ kind }) => kind);
}

export function lackingPlugins(protocol: Protocol, records: readonly PluginRecord[] = []): string[] {
  return pluginKindsIn(protocol).filter((kind) => !named(records, kind));
}
