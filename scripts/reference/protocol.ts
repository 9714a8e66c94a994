import { protocolSchema } from "@/lib/methods/protocol-schema";
import { type Field, fieldList, fieldsOf, fieldTable, jsonSchemaOf } from "./fields";
import { code } from "./markdown";

const CLIP = "See [recipes](recipes.md) and [videos](video.md#in-a-protocol-or-a-script).";
const VIEW = "See [cameras](parts.md#cameras).";

/** The fields whose insides are listed somewhere else, by their paths. */
const ELSEWHERE: Record<string, string> = {
  view: VIEW,
  "conditions.view": VIEW,
  "conditions.clips": CLIP,
  practice: CLIP,
  "benchmark.recipe": CLIP,
  "questionnaires.after": "Its questions are written like those of `before`.",
  words: "",
  plugins: "",
};

/** These fields, and then a section for each of them that has fields of its own. */
function sections(fields: readonly Field[], holder: string[] = []): string[] {
  const rows = fields.map((field) => {
    const path = [...holder, field.key];
    if (!field.meaning) throw new Error(`The protocol's field ${path.join(".")} needs a description.`);
    const elsewhere = ELSEWHERE[path.join(".")];
    const inner = elsewhere === undefined ? fieldsOf(field.schema) : [];
    const link = inner.length > 0 ? `See [its keys](#${path.join("").toLowerCase()}).` : elsewhere;
    return { ...field, path, inner, meaning: [field.meaning, link].filter(Boolean).join(" ") };
  });
  return [
    holder.length === 0 ? fieldList(rows) : fieldTable(rows),
    ...rows
      .filter(({ inner }) => inner.length > 0)
      .flatMap(({ path, inner }) => [
        `${path.length > 1 ? "###" : "##"} ${code(path.join("."))}`,
        ...sections(inner, path),
      ]),
  ];
}

export function protocolPage(): string[] {
  const fields = fieldsOf(jsonSchemaOf(protocolSchema)).map((field) =>
    field.key === "method" ? { ...field, meaning: "How people are asked. See [methods](presets.md#methods)." } : field,
  );
  return [
    "# Protocol fields",
    "A protocol is a study's design, as JSON. The **Design** page edits it for you, and [imports and exports it as a file](designing.md#protocol-files). If you write one by hand, name `/api/v1/protocol.schema.json` on your server as its `$schema`, and your editor will check it.",
    ...sections(fields),
  ];
}
