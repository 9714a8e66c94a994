import { listFamilies } from "@/lib/design/families";
import { PRESET_NAMES, PRESETS, type PresetName, presetProtocol } from "@/lib/design/presets";
import { METHODS, methodOf } from "@/lib/methods";
import { expectedMinutes } from "@/lib/methods/duration";
import type { Method } from "@/lib/methods/method";
import type { Protocol } from "@/lib/protocol/schema";
import { isRecipe } from "@/lib/protocol/video-clip";
import { allOf, describeRecipes, describeViews } from "@/lib/results/describe-settings";
import { bullets, code, table } from "./markdown";

function describeMethod({ words, scales, presentation, announcesBenchmark, adaptive }: Method): string {
  const offers = [
    presentation.feedback !== "none" && "continuous feedback",
    announcesBenchmark && "an announced benchmark",
    adaptive && `[${adaptive.words.title.toLowerCase()}](adaptive.md)`,
  ].filter((offer) => typeof offer === "string");
  const usual = `Its usual ${scales.usual.length > 1 ? "scales are" : "scale is"} ${allOf(scales.usual.map(({ name }) => name))}.`;
  return [words.description, usual, ...(offers.length > 0 ? [`It offers ${allOf(offers)}.`] : [])].join(" ");
}

function listConditions(protocol: Protocol): string[] {
  const families = listFamilies(protocol).map(({ name, unit, members }) =>
    `${name}: ${members.map(({ level }) => level).join(", ")} ${unit}`.trim(),
  );
  return [...families, ...protocol.conditions.flatMap(({ name, family }) => (family === null ? name : []))];
}

function presetSection(name: PresetName): string[] {
  const { title, description } = PRESETS[name];
  const protocol = presetProtocol(name);
  const tested = protocol.conditions.filter(({ role }) => role === "test");
  const scales = allOf(protocol.scales.map((scale) => scale.name));
  return [
    `### ${code(name)}`,
    `**${title}**`,
    description,
    `People rate ${scales} by the method ${methodOf(protocol).words.title}, in about ${expectedMinutes(protocol)} minutes. The conditions are:`,
    bullets(listConditions(protocol)),
    "Their clips use:",
    bullets([
      ...describeRecipes(tested.flatMap(({ clips }) => clips.filter(isRecipe))),
      describeViews(tested.map(({ view }) => view ?? protocol.view)),
    ]),
  ];
}

export function presetsPage(): string[] {
  return [
    "# Presets and methods",
    "A preset is a whole study to start from, and a method is a way of asking people. [Designing](designing.md) says how to change either.",
    "## Methods",
    "The [glossary](glossary.md#rating-methods) gives the field's name for each, and says where ours differs.",
    table(
      ["Method", "What it is"],
      METHODS.map((method) => [`${method.words.title} (${code(method.name)})`, describeMethod(method)]),
    ),
    "## Presets",
    ...PRESET_NAMES.flatMap(presetSection),
  ];
}
