import { readFileSync } from "node:fs";
import * as limits from "@/lib/limits";
import { settingsSchema } from "@/lib/server/settings";
import { fieldList, fieldsOf, jsonSchemaOf } from "./fields";
import { table } from "./markdown";

function withUnit(name: string, limit: number): string {
  if (name.endsWith("_BYTES")) return limits.megabytes(limit);
  const unit = name.endsWith("_SECONDS") ? " s" : name.endsWith("_CHARACTERS") ? " characters" : "";
  return limit.toLocaleString("en") + unit;
}

/** The limits are plain numbers, so that a page pays nothing for importing one. Their comments describe them. */
function limitRows(): string[][] {
  const values: Record<string, unknown> = limits;
  const declared = readFileSync("lib/limits.ts", "utf8").matchAll(
    /^(?:\/\*\* (.+) \*\/\r?\n)?export const (\w*LIMIT\w*)/gm,
  );
  return [...declared].map(([, comment, name = ""]) => {
    if (!comment) throw new Error(`${name} in lib/limits.ts needs a comment of one line, which says what it limits.`);
    return [comment.replace(/\.$/, ""), withUnit(name, Number(values[name]))];
  });
}

export function settingsPage(): string[] {
  return [
    "# Settings and limits",
    "## Environment variables",
    "The server reads these when it starts, and an empty one counts as left out. `GHOSTLAP_BASE_PATH` is different, because it is read [when the app is built](deploying.md#on-the-internet).",
    fieldList(fieldsOf(jsonSchemaOf(settingsSchema, "output"))),
    "## Limits",
    "Anything that is over a limit is refused, with a message that names the limit. A megabyte here is 1,048,576 bytes.",
    table(["What", "At most"], limitRows()),
  ];
}
