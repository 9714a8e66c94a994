import { factorOf } from "./blocks";
import type { Protocol } from "./schema";

export type Refuse = (path: PropertyKey[], message: string) => void;

const MOST_FACTORS = 20;

/** `taken` are the columns that ratings.csv has already. */
export function checkFactors({ conditions, blocks }: Protocol, taken: ReadonlySet<string>, refuse: Refuse): void {
  const names = new Set<string>();
  for (const [index, { factors = {} }] of conditions.entries()) {
    for (const name of Object.keys(factors)) {
      if (!names.has(name) && (taken.has(name) || name in Object.prototype))
        refuse(
          ["conditions", index, "factors"],
          `exports already have a column "${name}", so give this factor another name`,
        );
      names.add(name);
    }
  }
  if (names.size > MOST_FACTORS)
    refuse(["conditions"], `there are ${names.size} factors, over the limit of ${MOST_FACTORS}`);
  if (!blocks) return;
  const lacking = conditions.find(
    (condition) => condition.role === "test" && factorOf(condition, blocks.by) === undefined,
  );
  if (!names.has(blocks.by)) refuse(["blocks", "by"], `no condition has a factor "${blocks.by}"`);
  else if (lacking)
    refuse(["blocks", "by"], `the condition "${lacking.name}" has no value for "${blocks.by}", and so no block`);
}

export function checkGroups({ groups, conditions, scales }: Protocol, refuse: Refuse): void {
  if (!groups) return;
  const known = new Set(conditions.map(({ name }) => name));
  for (const [index, group] of groups.entries()) {
    const unknown = group.conditions?.find((name) => !known.has(name));
    if (unknown !== undefined) refuse(["groups", index, "conditions"], `there is no condition "${unknown}"`);
    if (group.conditions?.length === 0) refuse(["groups", index, "conditions"], "a group needs at least one condition");
  }
  const clash = scales.findIndex(({ id }) => id === "group");
  if (clash >= 0) refuse(["scales", clash, "id"], 'a study with groups has a column "group" already');
}
