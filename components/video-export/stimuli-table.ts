import { groupBy, itemAt } from "@/lib/arrays";
import type { ClipListing, ListedClip } from "@/lib/results/clip-listing";
import { type Cell, csvLine } from "@/lib/tables/write-csv";

/** In characters. Even at four bytes each they fit in a file's name. */
const LONGEST_NAME = 50;

function safeName(condition: string): string {
  const words = condition.match(/[\p{L}\p{M}\p{N}]+(?:\.\d+)?/gu) ?? [];
  return [...words.join("-")].slice(0, LONGEST_NAME).join("");
}

/** A file for each distinct clip, named after its first use. Its number keeps names apart, and in the protocol's order. */
export function planFiles(clips: readonly ListedClip[]): { hash: string; stem: string }[] {
  const distinct = [...groupBy(clips, ({ hash }) => hash).values()].map((uses) => itemAt(uses, 0));
  const hasSeveral = new Set(clips.filter(({ number }) => number > 1).map(({ condition }) => condition));
  return distinct.map(({ hash, condition, number, pairedBenchmark }, index) => {
    const parts = [
      String(index + 1).padStart(String(distinct.length).length, "0"),
      safeName(condition),
      hasSeveral.has(condition) && `clip${number}`,
      pairedBenchmark && "benchmark",
    ];
    return { hash, stem: parts.filter(Boolean).join("_") };
  });
}

export interface StimulusFile {
  path: string;
  /** Left out for an uploaded video, whose clip has these facts. */
  drawn?: { width: number; height: number; frameRate: number; frames: number };
}

type Column = [name: string, cell: (clip: ListedClip) => Cell | undefined];

/** A row for each use of a clip. `files` is by hash. */
export function stimuliCsv({ version, clips }: ClipListing, files: ReadonlyMap<string, StimulusFile>): string {
  const keysOf = (field: "factors" | "measures"): string[] => [
    ...new Set(clips.flatMap((clip) => Object.keys(clip[field]))),
  ];
  const about: Column[] = [
    ["file", ({ hash }) => files.get(hash)?.path],
    ...(["condition", "family", "level", "role"] as const).map((key): Column => [key, (clip) => clip[key]]),
    ["clipNumber", ({ number }) => number],
    ["pairedBenchmark", ({ pairedBenchmark }) => pairedBenchmark],
  ];
  const facts: Column[] = [
    ["version", () => version],
    ["clip", ({ hash }) => hash],
    ["seconds", ({ seconds }) => seconds],
    ...(["width", "height", "frameRate", "frames"] as const).map(
      (key): Column => [key, ({ hash, video }) => (video ?? files.get(hash)?.drawn)?.[key]],
    ),
    ...keysOf("measures").map((key): Column => [key, ({ measures }) => measures[key]]),
  ];
  const isTaken = (name: string): boolean => [...about, ...facts].some(([taken]) => taken === name);
  const factors = keysOf("factors").map(
    (key): Column => [isTaken(key) ? `${key} (factor)` : key, (clip) => new Map(Object.entries(clip.factors)).get(key)],
  );
  const columns = [...about, ...factors, ...facts];
  const rows = clips.map((clip) => columns.map(([, cell]) => cell(clip) ?? null));
  return [columns.map(([name]) => name), ...rows].map(csvLine).join("");
}
