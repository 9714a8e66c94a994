import { MOST_BETWEEN_FACTORS, MOST_WITHIN_FACTORS } from "@/lib/analysis/inference/types";
import { NO_TESTS, type StatedTests } from "@/lib/protocol/preregistration";
import type { DesignedVariable } from "./dependent-variables";
import { COMMON_FACTORS, type Levels, type TestDesign } from "./factors";

type Model = Pick<StatedTests, "within" | "between">;

const hasAll = (unit: Levels, names: readonly string[]) => names.every((name) => Object.hasOwn(unit, name));

function countCells(units: readonly Levels[], names: readonly string[]): number {
  const cells = units.filter((unit) => hasAll(unit, names)).map((unit) => names.map((name) => unit[name]));
  return new Set(cells.map((cell) => JSON.stringify(cell))).size;
}

/** Whether every combination of the factors' levels is shown, and those within participants to everybody. */
export function isCrossed({ factors, arms }: TestDesign, { within, between }: Model): boolean {
  const size = (names: readonly string[]) =>
    names.reduce((total, name) => total * (factors.find((factor) => factor.name === name)?.levels.length ?? 0), 1);
  const all = [...within, ...between];
  const inModel = arms.map((arm) => arm.filter((unit) => hasAll(unit, all))).filter((arm) => arm.length > 0);
  return (
    inModel.length > 0 &&
    countCells(inModel.flat(), all) === size(all) &&
    inModel.every((arm) => countCells(arm, within) === size(within))
  );
}

/** The fullest model that the design can bear: its own factors, or else family by level, or else its conditions. */
export function proposeTests({ design, tested }: Pick<DesignedVariable, "design" | "tested">): StatedTests {
  const { factors, arms } = design;
  const units = arms.flat();
  const ofKind = (kind: string, names: readonly string[]) =>
    names.filter((name) => factors.some((factor) => factor.name === name && factor.kind === kind));
  const own = factors.map(({ name }) => name).filter((name) => !COMMON_FACTORS.includes(name));
  const groups = ofKind("between", ["group"]);
  const models = [own, ["family", "level"], ["stimulus"], []].map((names): Model => {
    const within = ofKind("within", names).slice(0, MOST_WITHIN_FACTORS);
    const between = ofKind("between", names).slice(0, MOST_BETWEEN_FACTORS);
    // Every group wins half of its own pairs.
    if (tested === "wins") return { within, between: [] };
    const tellsGroupsApart = between.length > 0 && countCells(units, between) >= countCells(units, groups);
    return { within, between: tellsGroupsApart || groups.length === 0 ? between : groups };
  });
  const fits = models.filter((model) => {
    const all = [...model.within, ...model.between];
    const covered = units.filter((unit) => hasAll(unit, all)).length;
    return all.length > 0 && 2 * covered > units.length && isCrossed(design, model);
  });
  return { ...NO_TESTS, ...(fits.find(({ within }) => within.length > 0) ?? fits[0]) };
}
