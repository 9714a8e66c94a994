import { useEffect, useState } from "react";
import { asValues } from "@/components/forms/fields";
import { listAll } from "@/components/library/asset-picker";
import { entryOf } from "@/components/library/entry-of";
import { describeRecipe } from "@/components/recipe/describe-recipe";
import type { Recipe } from "@/lib/replication/recipe";
import type { Upload, UploadKind } from "@/lib/replication/traces/library/uploads";

interface DriveFile {
  /** As `describeRecipe`, with the file's name in place of its hash. */
  describe: (only?: "drive") => string;
  /** More than 1 for a log of several. */
  cars: number;
}

/** What the library knows of the file that a recipe's drive reads, if it reads one. */
export function useDriveFile(recipe: Recipe): DriveFile {
  const drive = asValues(asValues(recipe).drive);
  const [kind, asset] = [drive.kind as UploadKind, drive.asset as string | undefined];
  const [uploads, setUploads] = useState<Upload[]>([]);
  useEffect(() => {
    const mounted = new AbortController();
    // The Drive tab reports a library that cannot be listed. Here the hash stands in for the name.
    if (asset) listAll(kind, mounted.signal).then(setUploads, () => undefined);
    return () => mounted.abort();
  }, [kind, asset]);
  const { entry } = entryOf(uploads, drive);
  return {
    describe: (only) => {
      const words = describeRecipe(recipe, only);
      return entry ? words.replace(`upload ${entry.asset.slice(0, 8)}`, () => entry.name) : words;
    },
    cars: entry?.summary?.log?.cars?.length ?? 1,
  };
}

export function totalsNote(cars: number): string {
  return cars > 1 ? ` Packets, bytes and jumps are totals over the log's ${cars} cars.` : "";
}
