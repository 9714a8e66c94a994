import { sameSettings } from "@/lib/design/settings";
import type { Upload } from "@/lib/replication/traces/library/uploads";

/**
 * The library's entry that a recipe's part came from. Several can be stretches of one file, so it is the one whose
 * settings are nearest. Of entries that are as near, the one with `pickedId` wins.
 */
export function entryOf(
  uploads: readonly Upload[],
  part: Record<string, unknown>,
  pickedId?: string,
): { entry: Upload | undefined; isChanged: boolean } {
  const ofFile = uploads.filter(({ asset }) => asset === part.asset);
  const keys = [...new Set(ofFile.flatMap(({ settings }) => Object.keys(settings)))];
  const changes = ({ settings }: Upload): number =>
    keys.filter((key) => !sameSettings(settings[key], part[key])).length;
  const [entry] = ofFile.toSorted(
    (first, second) =>
      changes(first) - changes(second) || Number(second.id === pickedId) - Number(first.id === pickedId),
  );
  return { entry, isChanged: entry !== undefined && changes(entry) > 0 };
}
