import { z } from "zod";
import { ARTEFACT_MEASURES } from "../artefacts";
import { MEASURES } from "../measures/measures";
import { PARTS } from "../parts";
import { driveRecipeSchema } from "../recipe";
import { SCENARIOS } from "../scenarios";
import { PURSUIT_FIELDS } from "../scenarios/pursuit/pursuit";
import { STARTING_POINTS } from "../starting-points";
import { networkSchema } from "../stepping/network";
import { packetSchema } from "../stepping/packet";

const table = (header, rows) =>
  [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
const code = (text) => `\`${text}\``;

function parameterTable(schema) {
  const rows = Object.entries(z.toJSONSchema(schema).properties)
    .filter(([, field]) => field.title && field.type !== "object")
    .map(([key, field]) => [
      code(key),
      "default" in field ? code(JSON.stringify(field.default)) : "",
      ["number", "integer"].includes(field.type) && field.maximum < Number.MAX_SAFE_INTEGER
        ? `${field.minimum} to ${field.maximum}`
        : (field.enum?.map(code).join(", ") ?? field.type),
      field.unit ?? "",
      `${field.title}. ${field.description}`,
    ]);
  return rows.length > 0 ? table(["Parameter", "Default", "Range", "Unit", "Meaning"], rows) : "No parameters.";
}

const partsOf = (parameters) =>
  new Intl.ListFormat("en-GB").format(
    Object.keys(parameters)
      .filter((key) => ["world", "packet", "network", ...Object.keys(PARTS)].includes(key))
      .map(code),
  );

const measureTable = (measures) =>
  table(
    ["Key", "Unit", "Meaning"],
    measures.map(({ key, unit, description }) => [code(key), unit, description]),
  );

const partSections = (parts, heading) => [
  `## ${heading}`,
  ...parts.flatMap(({ kind, description, source, schema }) => [
    `### ${code(kind)}`,
    `${description} Source: ${source.replace(/\.$/, "")}.`,
    parameterTable(schema),
  ]),
];

export function referencePage() {
  const blocks = [
    "# Reference of parts",
    "Every key of a [recipe](recipes.md), and every measure. This page is made from the declarations in `lib/replication`: after changing one, run `npx vitest run --project unit reference-page --update`.",
    "## Recipe",
    parameterTable(driveRecipeSchema),
    ...partSections(PARTS.drive, "Drives"),
    ...partSections(PARTS.sender, "Senders"),
    "## Packet",
    parameterTable(packetSchema),
    "## Network",
    parameterTable(networkSchema),
    ...partSections(PARTS.predictor, "Predictors"),
    ...partSections(PARTS.blender, "Blenders"),
    "## Measures",
    measureTable(MEASURES),
    "## Artefacts",
    "The workbench, sweeps and exports give these too, as means over the cars. The sizes on screen need a camera, which a sweep does not have.",
    measureTable(ARTEFACT_MEASURES),
    "## Scenarios",
    ...SCENARIOS.flatMap(({ name, description, source, parameters, measures }) => [
      `### ${code(name)}`,
      `${description} Source: ${source.replace(/\.$/, "")}. It also takes \`seconds\`, \`stepHz\`, \`seed\`, ${partsOf(parameters)}.`,
      parameterTable(z.object(parameters)),
      measureTable(measures),
    ]),
    ...partSections(PURSUIT_FIELDS, "Worlds of a pursuit"),
    "## Starting points",
    ...STARTING_POINTS.flatMap(({ name, description, approximation, scheme }) => [
      `### ${name}`,
      `${description} ${approximation}`,
      [
        "```json",
        Object.entries(scheme)
          .map(([role, part]) => `"${role}": ${JSON.stringify(part)}`)
          .join(",\n"),
        "```",
      ].join("\n"),
    ]),
  ];
  return `${blocks.join("\n\n")}\n`;
}
