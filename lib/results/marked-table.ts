import type { OutputTable } from "@/lib/tables/write-table";

/**
 * Adds a column for each mark that has a value, so that a saved table of simulated ratings, or of some people only,
 * cannot pass for anything else.
 */
export function marked(
  { columns, rows }: OutputTable,
  marks: { stage: string | null; people?: string | null },
): OutputTable {
  const given = Object.entries(marks).filter(([, value]) => value);
  // The marks keep the places that they had in release 0.1.0, for scripts that count columns.
  const at = columns.at(-1) === "intervalMethod" ? columns.length - 1 : columns.length;
  return {
    columns: columns.toSpliced(at, 0, ...given.map(([name]) => name)),
    rows: rows.map((row) => row.toSpliced(at, 0, ...given.map(([, value]) => value))),
  };
}

export function filterMark(filter: { question: string; answer: string } | null): string | null {
  return filter && `Only ${filter.question} = ${filter.answer}`;
}

/** Live ratings are what a table is taken to hold, so only the other stages are named. */
export function stageMark(stage: string | null): string | null {
  return stage === "live" ? null : stage;
}

export function stageBadge(stage: string | null): string | null {
  return stageMark(stage) && (stage === "pilot" ? "Pilot ratings" : "Simulated ratings");
}

/** Few enough for any file system's limit of 255 bytes, in any script. */
const LONGEST_STEM = 50;

/** A long name loses its middle. */
export function fileStem(name: string, stage: string | null): string {
  const whole = name.replace(/[^\p{L}\p{M}\p{N}.]+/gu, "-").replace(/^[-.]+|[-.]+$/g, "");
  const letters = [...whole];
  const isLong = new TextEncoder().encode(whole).length > 4 * LONGEST_STEM;
  const stem = isLong
    ? [...letters.slice(0, LONGEST_STEM / 2), "-", ...letters.slice(-LONGEST_STEM / 2)].join("")
    : whole;
  return stageMark(stage) ? `${stage}-${stem}` : stem;
}
