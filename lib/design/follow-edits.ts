import type { Condition, Protocol } from "@/lib/protocol/schema";
import { conditionSetting, listFactors, statedFactors } from "./factors";
import { changedName, withPlannedTestsRenamed } from "./tests/rename";

/** A factor that stood for a setting goes on doing so, in every condition whose clips or camera the edit changed. */
function withFactorsInStep(before: Protocol, after: Protocol): Protocol {
  const paths = new Map(statedFactors(before).map(({ name, path }) => [name, path]));
  if (paths.size === 0) return after;
  const views = new Map(before.conditions.map(({ clips, view }) => [clips, view ?? before.view]));
  const follow = (condition: Condition): Condition => {
    if (views.get(condition.clips) === (condition.view ?? after.view)) return condition;
    if (!condition.factors) return condition;
    const factors = Object.entries(condition.factors).flatMap(([name, old]) => {
      const path = paths.get(name);
      const value = path ? conditionSetting(after, condition, path) : old;
      return value === undefined ? [] : [[name, value]];
    });
    return { ...condition, factors: Object.fromEntries(factors) };
  };
  return { ...after, conditions: after.conditions.map(follow) };
}

/** A renamed condition stays in its groups, and a new one joins those that hold all the rest of its family. */
function withGroupsInStep(before: Protocol, after: Protocol): Protocol {
  if (!after.groups || after.groups !== before.groups) return after;
  const kept = new Set(after.conditions.map(({ name }) => name));
  const earlier = new Set(before.conditions.map(({ name }) => name));
  const inPlace = before.conditions.length === after.conditions.length;
  const groups = after.groups.map((group) => {
    if (!group.conditions) return group;
    const held = new Set(group.conditions);
    const holds = ({ name, family, clips }: Condition, index: number): boolean => {
      const old = before.conditions[index];
      // While a name is being typed, it can be another's for a moment.
      if (inPlace && old?.clips === clips) return held.has(old.name);
      if (earlier.has(name)) return held.has(name);
      if (inPlace && old && !kept.has(old.name) && old.family === family) return held.has(old.name);
      const relatives = before.conditions.filter(
        (other) => other.clips === clips || (family !== null && other.family === family),
      );
      return relatives.length > 0 && relatives.every((other) => held.has(other.name));
    };
    const conditions = after.conditions.filter(holds).map(({ name }) => name);
    const isSame = conditions.length === held.size && conditions.every((name) => held.has(name));
    return isSame ? group : { ...group, conditions };
  });
  return { ...after, groups };
}

/** A standard stays one when it is renamed. */
function withStandardsInStep(before: Protocol, after: Protocol): Protocol {
  const { adaptive, conditions } = after;
  if (!adaptive?.standards || conditions.length !== before.conditions.length) return after;
  const follow = (standard: string): string =>
    conditions.some(({ name }) => name === standard)
      ? standard
      : (conditions[before.conditions.findIndex(({ name }) => name === standard)]?.name ?? standard);
  return { ...after, adaptive: { ...adaptive, standards: adaptive.standards.map(follow) } };
}

/** A planned test goes on naming a condition, family, group, factor or scale that is renamed. */
function withPlannedTestsInStep(before: Protocol, after: Protocol): Protocol {
  if (!after.preregistration || after.preregistration !== before.preregistration) return after;
  const changed = (namesIn: (protocol: Protocol) => string[]) => changedName(namesIn(before), namesIn(after));
  const families = changed(({ conditions }) => [...new Set(conditions.flatMap(({ family }) => family ?? []))]);
  const [earlier, later] = [before, after].map(({ conditions }) => new Set(conditions.map(({ name }) => name)));
  const conditions = before.conditions.flatMap(({ name, clips }, at): [string, string][] => {
    const now = after.conditions[at];
    return now?.clips === clips && !later?.has(name) && !earlier?.has(now.name) ? [[name, now.name]] : [];
  });
  const levels = new Map([
    ["stimulus", new Map(conditions)],
    [after.adaptive ? "track" : "family", families],
    ["group", changed(({ groups = [] }) => groups.map(({ name }) => name))],
  ]);
  // A scale of another method, or a factor of other conditions, is not the old one under a new name.
  const scales = changed(({ method, scales: own }) => (method === before.method ? own.map(({ id }) => id) : []));
  const values = (protocol: Protocol) => JSON.stringify(listFactors(protocol).map((factor) => factor.values));
  const factors = changed((protocol) =>
    values(protocol) === values(before) ? listFactors(protocol).map(({ name }) => name) : [],
  );
  const isSame = [factors, scales, ...levels.values()].every(({ size }) => size === 0);
  return isSame ? after : withPlannedTestsRenamed(after, { factors, scales, levels });
}

/** Keeps factors, groups, standards and planned tests true through an edit. */
export function followEdit(before: Protocol, edited: Protocol): Protocol {
  const after = withPlannedTestsInStep(before, edited);
  if (after.conditions === before.conditions && after.view === before.view) return after;
  return withStandardsInStep(before, withGroupsInStep(before, withFactorsInStep(before, after)));
}
