import { groupBy, itemAt } from "@/lib/arrays";
import type { Remark } from "@/lib/design/problems";
import { titleFromKey } from "@/lib/plain-words";
import type { Protocol } from "@/lib/protocol/schema";
import { settingAt } from "@/lib/setting-paths";

export const SECTION_NAMES = [
  "Essentials",
  "Conditions",
  "Session",
  "Method and scales",
  "Checks",
  "Pages",
  "Questionnaires",
  "Words",
  "Pre-registration",
] as const;

export type SectionName = (typeof SECTION_NAMES)[number];

const PLACES: Record<keyof Protocol, [section: SectionName, title: string]> = {
  format: ["Essentials", "Format"],
  view: ["Essentials", "Camera"],
  families: ["Essentials", "Families"],
  conditions: ["Conditions", "Conditions"],
  groups: ["Conditions", "Groups"],
  blocks: ["Conditions", "Blocks"],
  plugins: ["Conditions", "Plug-ins"],
  seed: ["Session", "Seed of the orders"],
  repeats: ["Session", "Repeats"],
  practice: ["Session", "Practice"],
  benchmark: ["Session", "Announced benchmark"],
  breakEvery: ["Session", "Breaks"],
  method: ["Method and scales", "Method"],
  pairsShown: ["Method and scales", "Pairs for each participant"],
  adaptive: ["Method and scales", "Adaptive tracks"],
  scales: ["Method and scales", "Scales"],
  continuous: ["Method and scales", "Continuous feedback"],
  comments: ["Method and scales", "Comments"],
  instructedAnswers: ["Checks", "Instructed answers"],
  exclude: ["Checks", "Exclusion rules"],
  intervals: ["Checks", "Intervals for levels"],
  device: ["Checks", "Devices"],
  pages: ["Pages", "Pages"],
  questionnaires: ["Questionnaires", "Questionnaires"],
  eligibility: ["Questionnaires", "Eligibility"],
  comprehension: ["Questionnaires", "Comprehension check"],
  language: ["Words", "Language tag"],
  languages: ["Words", "Languages"],
  translations: ["Words", "Translations"],
  words: ["Words", "Words"],
  preregistration: ["Pre-registration", "Pre-registration"],
};

const placeOf = (path: string): [SectionName, string] => PLACES[path.split(".")[0] as keyof Protocol];

export const sectionOf = (path: string): SectionName => placeOf(path)[0];

/** Such as `Conditions › “spatial 6” › clips › 2 › seconds`. */
export function describePlace(protocol: Protocol, path: string): string {
  const keys = path.split(".");
  const inner = keys.slice(1).map((key, index) => {
    if (!/^\d+$/.test(key)) return titleFromKey(key).toLowerCase();
    const name = settingAt(protocol, `${keys.slice(0, index + 2).join(".")}.name`);
    return name ? `“${name}”` : Number(key) + 1;
  });
  return [placeOf(path)[1], ...inner].join(" › ");
}

/** Says each problem once, with its first place: an edit to all clips can put the same fault in every one. */
export function summariseProblems(protocol: Protocol, problems: readonly Remark[]): Remark[] {
  return [...groupBy(problems, ({ message }) => message)].map(([message, alike]) => {
    const { path } = itemAt(alike, 0);
    const more = alike.length > 1 ? `, and ${alike.length - 1} more` : "";
    return { path, message: `${describePlace(protocol, path)}${more}: ${message}` };
  });
}
