import { listSome } from "@/lib/analysis/wording";
import { hasModel, levelsOnSide, namesIn, type Side, type StatedTests } from "@/lib/protocol/preregistration";
import type { Protocol } from "@/lib/protocol/schema";
import { dependentVariablesOf } from "./dependent-variables";
import type { TestDesign } from "./factors";
import { isCrossed } from "./model";

const MOST_NAMES_LISTED = 12;

const quoted = (names: readonly string[]): string =>
  listSome(
    names.map((name) => `“${name}”`),
    MOST_NAMES_LISTED,
  ) || "none";

const sidesOf = ({ contrasts, equivalences }: StatedTests): Side[] =>
  [...contrasts, ...equivalences].flatMap(({ first, second }) => [first, second]);

/** The factors and levels that these tests name, and the design lacks. */
export function unknownNames(tests: StatedTests, { factors }: TestDesign): string[] {
  const faults = namesIn(tests).flatMap(([name, levels]) => {
    const known = factors.find((factor) => factor.name === name)?.levels;
    if (!known) return `there is no factor “${name}”; the design has ${quoted(factors.map((each) => each.name))}`;
    return levels.flatMap((level) =>
      known.includes(level) ? [] : `“${name}” has no level “${level}”; it has ${quoted(known)}`,
    );
  });
  return [...new Set(faults)];
}

/** Why some of these tests could never be run on this design, however many took part. */
export function faultsOfTests(tests: StatedTests, design: TestDesign): string[] {
  const unknown = unknownNames(tests, design);
  if (unknown.length > 0) return unknown;
  const misplaced = design.factors.flatMap(({ name, kind }) =>
    tests[kind === "within" ? "between" : "within"].includes(name) ? `“${name}” varies ${kind} participants` : [],
  );
  const unshown = sidesOf(tests).flatMap((side) => {
    const wanted = levelsOnSide(side);
    const isShown = design.arms.flat().some((unit) => wanted.every(([name, own]) => own.includes(unit[name] ?? "")));
    return isShown ? [] : `nobody is shown ${wanted.map(([name, own]) => `${name} ${quoted(own)}`).join(" with ")}`;
  });
  const isTorn = misplaced.length === 0 && hasModel(tests) && !isCrossed(design, tests);
  const model = [...tests.within, ...tests.between].join(" × ");
  return [
    ...misplaced,
    ...(isTorn
      ? [`the model ${model} has empty cells, since not everybody is shown every combination of those levels`]
      : []),
    ...new Set(unshown),
  ];
}

/** A sentence for each planned test that the protocol could not bear out. */
export function preregistrationFaults(protocol: Protocol): string[] {
  const planned = Object.entries(protocol.preregistration?.tests ?? {});
  if (planned.length === 0) return [];
  const variables = dependentVariablesOf([{ protocol }]);
  return planned.flatMap(([id, tests]) => {
    const variable = variables.find((each) => each.id === id);
    if (!variable) return `Tests are planned for “${id}”, which the study does not ask or measure.`;
    return faultsOfTests(tests, variable.design).map((fault) => `In the planned tests of ${variable.name}, ${fault}.`);
  });
}
