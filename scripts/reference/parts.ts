import { z } from "zod";
import { viewSchema } from "@/lib/clip/view";
import { ARTEFACT_MEASURES, ARTEFACTS, hasSizeOnScreen } from "@/lib/replication/artefacts";
import { MEASURES, type MeasureLabel } from "@/lib/replication/measures/measures";
import { PARTS } from "@/lib/replication/parts";
import { driveRecipeSchema } from "@/lib/replication/recipe";
import { SCENARIOS } from "@/lib/replication/scenarios";
import { PURSUIT_FIELDS } from "@/lib/replication/scenarios/pursuit/pursuit";
import { STARTING_POINTS } from "@/lib/replication/starting-points";
import { networkSchema } from "@/lib/replication/stepping/network";
import { packetSchema } from "@/lib/replication/stepping/packet";
import { allOf } from "@/lib/results/describe-settings";
import { fieldsOf, fieldTable, jsonSchemaOf } from "./fields";
import { code, fenced, sentence, table } from "./markdown";

interface DeclaredPart {
  kind: string;
  description: string;
  source: string;
  schema: z.ZodType;
}

/** The keys that hold a part, which has a section of its own. */
const PART_KEYS = ["world", "packet", "network", "camera", ...Object.keys(PARTS)];

function parameterTable(schema: z.ZodType): string {
  const fields = fieldsOf(jsonSchemaOf(schema, "output")).filter(
    ({ key, schema }) => schema.title && schema.type !== "object" && !PART_KEYS.includes(key),
  );
  return fields.length > 0 ? fieldTable(fields) : "It has no parameters.";
}

function measureTable(measures: readonly MeasureLabel[]): string {
  return table(
    ["Measure", "Unit", "Meaning"],
    measures.map(({ key, unit, description }) => [code(key), unit, description]),
  );
}

function partSections(heading: string, parts: readonly DeclaredPart[]): string[] {
  return [
    `## ${heading}`,
    ...parts.flatMap(({ kind, description, source, schema }) => [
      `### ${code(kind)}`,
      source === "Ghostlap" ? description : `${description} Source: ${sentence(source)}`,
      parameterTable(schema),
    ]),
  ];
}

function artefactSections(): string[] {
  const onScreen = ARTEFACTS.filter(hasSizeOnScreen).map(({ key }) => code(key));
  return [
    "## Artefacts",
    "The workbench, sweeps and exports give each [artefact](artefacts.md) as a mean over the cars.",
    measureTable(ARTEFACT_MEASURES.slice(0, ARTEFACTS.length)),
    `Where there is a camera, ${allOf(onScreen)} are also given in degrees of view, under keys such as \`snapsDegrees\`. A sweep has no camera.`,
    "### Usual limits",
    "These are the least changes that fail [a check](check.md). They are a judgement of what could be noticed on a full-sized car, and do not come from ratings. [Set your own](check.md#set-your-own-limits) where your game differs.",
    table(
      ["Artefact", code("rise"), code("moment"), "Needs"],
      ARTEFACTS.map(({ key, unit, momentUnit, limits, needs = "" }) => [
        code(key),
        `${limits.rise} ${unit}`,
        `${limits.moment} ${momentUnit}`,
        needs,
      ]),
    ),
  ];
}

function scenarioSections(): string[] {
  return [
    "## Scenarios",
    ...SCENARIOS.flatMap(({ name, description, source, parameters, measures }) => {
      const shared = ["seconds", "stepHz", "seed", ...Object.keys(parameters).filter((key) => PART_KEYS.includes(key))];
      return [
        `### ${code(name)}`,
        `${description} Source: ${sentence(source)} It also takes ${allOf(shared.map(code))}.`,
        parameterTable(z.object(parameters)),
        measureTable(measures),
      ];
    }),
    ...partSections("Worlds of a pursuit", PURSUIT_FIELDS),
  ];
}

function viewSections(): string[] {
  return [
    "## Cameras",
    "A [view](clips.md#views) has a `camera`, which is `fixed` unless you choose another, and this key:",
    parameterTable(viewSchema),
    ...viewSchema.shape.camera
      .unwrap()
      .options.flatMap((camera) => [
        `### ${code(camera.shape.kind.value)}`,
        `${camera.description}`,
        parameterTable(camera),
      ]),
  ];
}

function startingPointSections(): string[] {
  return [
    "## Starting points",
    ...STARTING_POINTS.flatMap(({ name, description, approximation, scheme }) => [
      `### ${name}`,
      `${description} ${approximation}`,
      fenced(
        "json",
        Object.entries(scheme)
          .map(([role, part]) => `"${role}": ${JSON.stringify(part)}`)
          .join(",\n"),
      ),
    ]),
  ];
}

export function partsPage(): string[] {
  return [
    "# Parts",
    'This page lists every key of a [recipe](recipes.md), and every measure.  A recipe names a part by its `kind`, as in `"sender": { "kind": "spatial" }`.',
    "## Recipe",
    parameterTable(driveRecipeSchema),
    ...partSections("Drives", PARTS.drive),
    ...partSections("Senders", PARTS.sender),
    "## Packet",
    parameterTable(packetSchema),
    "## Network",
    parameterTable(networkSchema),
    "The key `recorded` replays [a real connection](recipes.md#recorded-networks).",
    ...partSections("Predictors", PARTS.predictor),
    ...partSections("Blenders", PARTS.blender),
    "## Measures",
    measureTable(MEASURES),
    ...artefactSections(),
    ...scenarioSections(),
    ...viewSections(),
    ...startingPointSections(),
  ];
}
