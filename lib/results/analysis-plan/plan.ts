import stringify from "safe-stable-stringify";
import { z } from "zod";
import { INTERVAL_METHODS } from "@/lib/maths/bend";
import { statedTestsSchema } from "@/lib/protocol/preregistration";
import { EXCLUSION_RULES } from "@/lib/protocol/schema";

const versionNumber = z.int().min(1).max(1_000_000);
const MOST_VERSIONS = 1000;

/** Each is one setting. */
const WHOLE = {
  exclude: z
    .array(z.enum(EXCLUSION_RULES))
    .transform((rules) => EXCLUSION_RULES.filter((rule) => rules.includes(rule)))
    .describe("The rules that leave people out, in place of every version's own."),
  intervals: z
    .enum(INTERVAL_METHODS)
    .describe("Whether intervals for levels allow for a bend between two tested levels."),
  pool: z
    .array(z.array(versionNumber).min(2).max(MOST_VERSIONS))
    .max(MOST_VERSIONS)
    .describe("Sets of versions to analyse together although their scales are not identical."),
  leaveOut: z.array(versionNumber).max(MOST_VERSIONS).describe("Versions that pool with no other."),
};

/** Each has one setting for every family, scale or participant that it names. */
const NAMED = {
  directions: z.enum(["falling", "rising"]).describe("By family: how ratings move as the level grows."),
  units: z.string().trim().max(20).describe("By family: the unit of its level."),
  targets: z.number().describe("By scale: the rating that the cheapest setting must reach."),
  bipolar: z.boolean().describe("By scale: whether neither end is the better one."),
  keep: z.boolean().describe("By participant: true keeps them despite any rule."),
  tests: statedTestsSchema.describe(
    "By dependent variable: the exploratory tests. Planned tests are run whatever these are.",
  ),
};

type WholeField = keyof typeof WHOLE;
type NamedField = keyof typeof NAMED;

/** All in which a study's analysis departs from what its frozen protocols planned. Empty, it is as planned. */
export type AnalysisPlan = { [Field in WholeField]?: z.output<(typeof WHOLE)[Field]> } & {
  [Field in NamedField]?: Record<string, z.output<(typeof NAMED)[Field]>>;
};

const byName = <Value extends z.ZodType>(value: Value) => z.record(z.string().max(200), value.nullable()).nullish();

export const analysisPatchSchema = z.strictObject({
  exclude: WHOLE.exclude.nullish(),
  intervals: WHOLE.intervals.nullish(),
  pool: WHOLE.pool.nullish(),
  leaveOut: WHOLE.leaveOut.nullish(),
  directions: byName(NAMED.directions),
  units: byName(NAMED.units),
  targets: byName(NAMED.targets),
  bipolar: byName(NAMED.bipolar),
  keep: byName(NAMED.keep),
  tests: byName(NAMED.tests),
});

/** As in a JSON merge patch: what is left out stays, and null returns a setting to the frozen protocol's. */
export type AnalysisPatch = z.output<typeof analysisPatchSchema>;

/** `name` is null for a field that is one setting. */
type SettingPlace = { field: WholeField; name: null } | { field: NamedField; name: string };

const isNamed = (field: string): field is NamedField => field in NAMED;

function settingsIn(plan: AnalysisPatch): Map<string, SettingPlace & { value: unknown }> {
  const settings = Object.entries(plan).flatMap(([field, value]): (SettingPlace & { value: unknown })[] => {
    if (value === undefined) return [];
    if (!isNamed(field)) return [{ field: field as WholeField, name: null, value }];
    return Object.entries(value ?? {}).map(([name, own]) => ({ field, name, value: own }));
  });
  return new Map(settings.map((setting) => [JSON.stringify([setting.field, setting.name]), setting]));
}

function fromSettings(settings: Iterable<SettingPlace & { value: unknown }>): AnalysisPatch {
  const plan: Record<string, unknown> = {};
  for (const { field, name, value } of settings)
    plan[field] = name === null ? value : { ...(plan[field] as object), [name]: value };
  return plan;
}

/** These say no more than leaving the setting out does. */
function saysNothing({ field, value }: SettingPlace & { value: unknown }): boolean {
  if (field === "pool" || field === "leaveOut") return value === null || (value as unknown[]).length === 0;
  return value === null || (field === "keep" && value === false);
}

/** A null patch returns the whole plan to the frozen protocol's. */
export function patchedPlan(plan: AnalysisPlan, patch: AnalysisPatch | null): AnalysisPlan {
  if (patch === null) return {};
  const kept = [...settingsIn(plan)].filter(([, { field }]) => patch[field] !== null);
  const settings = [...new Map([...kept, ...settingsIn(patch)]).values()];
  return fromSettings(settings.filter((setting) => !saysNothing(setting))) as AnalysisPlan;
}

/** Null stands for the frozen protocol's own setting. */
export type SettingChange = SettingPlace & { from: unknown; to: unknown };

export function changesBetween(before: AnalysisPlan, after: AnalysisPlan): SettingChange[] {
  const [earlier, later] = [settingsIn(before), settingsIn(after)];
  return [...new Map([...earlier, ...later])].flatMap(([key, { value: _, ...place }]) => {
    const [from, to] = [earlier.get(key)?.value ?? null, later.get(key)?.value ?? null];
    return stringify(from) === stringify(to) ? [] : { ...place, from, to };
  });
}

/** The patch that takes a change back, or null once a later change has altered any setting that it made. */
export function undoingPatch(before: AnalysisPlan, after: AnalysisPlan, now: AnalysisPlan): AnalysisPatch | null {
  const made = changesBetween(before, after);
  const isOvertaken = changesBetween(after, now).some((later) =>
    made.some(({ field, name }) => field === later.field && name === later.name),
  );
  return isOvertaken ? null : fromSettings(made.map((change) => ({ ...change, value: change.from })));
}

/** A name may be any text, such as "constructor". */
export function settingFor<Value>(settings: Record<string, Value> | undefined, name: string): Value | undefined {
  return settings && Object.hasOwn(settings, name) ? settings[name] : undefined;
}
