import type { Condition, Protocol } from "@/lib/protocol/schema";
import { conditionSetting, statedFactors } from "./factors";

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

/** Keeps factors, groups and standards true through an edit of the conditions. */
export function followEdit(before: Protocol, after: Protocol): Protocol {
  if (after.conditions === before.conditions && after.view === before.view) return after;
  return withStandardsInStep(before, withGroupsInStep(before, withFactorsInStep(before, after)));
}
