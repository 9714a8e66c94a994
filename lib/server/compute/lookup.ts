import { type LookupOutcome, lookupFile } from "@/lib/results/lookup";
import type { StoredVersion } from "@/lib/results/stored";
import type { StudyResults } from "@/lib/results/types";

interface LookupRequest {
  title: string;
  results: StudyResults;
  versions: StoredVersion[];
  scale: LookupOutcome;
}

/** What a family's clips have in common takes a pass over every setting of every clip. */
export function lookupJson({ title, results, versions, scale }: LookupRequest): string {
  return JSON.stringify(lookupFile(title, results, versions, scale), null, 2);
}
