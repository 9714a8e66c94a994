import type { View } from "@/lib/clip/view";
import { InputError } from "@/lib/input-error";
import type { Protocol } from "@/lib/protocol/schema";
import { listFamilies } from "./families";
import { type GridDesign, withGrid } from "./grid";

/**
 * Adds conditions that were made elsewhere, all or none. A family that the study has keeps its own settings. A study
 * with no conditions yet takes `view`, the camera that they were made with.
 */
export function withAdditions(protocol: Protocol, additions: GridDesign, view: View): Protocol {
  const taken = additions.conditions.find(({ name }) => protocol.conditions.some((other) => other.name === name));
  if (taken) throw new InputError(`That study already has a condition named “${taken.name}”.`);
  const known = listFamilies(protocol);
  for (const { name, unit } of additions.families) {
    const other = known.find((family) => family.name === name)?.unit;
    if (other && other !== unit) {
      throw new InputError(`That study's family “${name}” has levels in ${other}. Give this family another name.`);
    }
  }
  const families = additions.families.filter(({ name }) => known.every((family) => family.name !== name));
  const added = withGrid(protocol, { ...additions, families }, false);
  return protocol.conditions.length === 0 ? { ...added, view } : added;
}
