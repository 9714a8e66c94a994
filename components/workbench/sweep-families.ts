import { groupBy, itemAt } from "@/lib/arrays";
import { conditionName, type FamilySettings } from "@/lib/design/families";
import type { GridDesign } from "@/lib/design/grid";
import type { SweepPoint } from "@/lib/replication/sweep";
import { describeSettings, labelsOf } from "./sweep-of";

/** A sweep's points that differ only in their first setting, with what a study would call them. */
export interface SweptFamily extends FamilySettings {
  /** With the replica's letter. */
  label: string;
  /** By level. */
  points: SweepPoint[];
}

export const levelOf = ({ settings }: SweepPoint): number => itemAt(settings, 0).value;

export function sweptFamilies(points: readonly SweepPoint[]): SweptFamily[] {
  const labelOf = (point: SweepPoint): string => [point.family, describeSettings(point, 1)].filter(Boolean).join(", ");
  return [...groupBy(points, labelOf)].map(([label, members]) => {
    const sorted = members.toSorted((first, second) => levelOf(first) - levelOf(second));
    const [first, last] = [itemAt(sorted, 0), itemAt(sorted, sorted.length - 1)];
    return {
      label,
      name: label.replace(/^.: /, ""),
      unit: labelsOf(first.recipe, itemAt(first.settings, 0).path).unit,
      direction: Number(last.measures.meanError) < Number(first.measures.meanError) ? "rising" : "falling",
      points: sorted,
    };
  });
}

/** A condition for each point, whose clip is the point's first run. */
export function asFamily(family: FamilySettings, points: readonly SweepPoint[]): GridDesign {
  const conditions = points.map((point) => ({
    name: conditionName(family.name, levelOf(point)),
    family: family.name,
    level: levelOf(point),
    role: "test" as const,
    clips: [point.recipe],
    clipsShown: null,
    view: null,
  }));
  return { conditions, families: [family] };
}
