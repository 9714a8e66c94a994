import { groupBy } from "@/lib/arrays";
import { listClips } from "@/lib/methods/plan";
import { isRecipe } from "@/lib/protocol/video-clip";
import { receiverInUse } from "@/lib/replication/benchmark";
import { parameterTitle } from "@/lib/replication/plugins/declared";
import type { PluginSettings } from "@/lib/replication/plugins/plugin";
import type { Cell } from "@/lib/tables/write-csv";
import type { StoredClip, StoredVersion } from "./stored";

export interface PluginColumn {
  name: string;
  description: string;
  cell(row: { clip: StoredClip }): Cell | undefined;
}

/** Which plug-in drew a clip, with what code and settings. No scale can have these names, and no study without a plug-in has them. */
export function pluginColumns(versions: readonly StoredVersion[]): PluginColumn[] {
  const records = versions.flatMap(({ protocol }) => protocol.plugins ?? []);
  if (records.length === 0) return [];
  const drawn = new Map<StoredClip | undefined, PluginSettings>();
  for (const { protocol, clips } of versions) {
    for (const { slot, recipe } of listClips(protocol)) {
      const receiver = isRecipe(recipe) ? receiverInUse(recipe) : undefined;
      const hash = protocol.plugins?.find(({ kind }) => kind === receiver?.kind)?.hash;
      if (hash) drawn.set(clips[slot], { ...receiver, hash });
    }
  }
  const meanings = [
    ["kind", "The plug-in that drew the replica. Empty for a built-in scheme."],
    ...records.flatMap(({ kind, description }) => (description ? [["kind", `${kind}: ${description}`] as const] : [])),
    ["hash", "The SHA-256 of that plug-in's code."],
    ...records.flatMap(({ kind, parameters = {} }) =>
      Object.entries(parameters).map(([key, parameter]) => {
        const unit = parameter.unit ? ` (${parameter.unit})` : "";
        return [
          key,
          `${parameterTitle(key, parameter)}${unit}, of the plug-in ${kind}. ${parameter.description ?? ""}`.trim(),
        ] as const;
      }),
    ),
  ] as const;
  return [...groupBy(meanings, ([key]) => key)].map(([key, own]) => ({
    name: `receiver.${key}`,
    description: [...new Set(own.map(([, meaning]) => meaning))].join(" "),
    cell: ({ clip }) => drawn.get(clip)?.[key],
  }));
}
