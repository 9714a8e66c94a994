import type { Side, StatedTests } from "@/lib/protocol/preregistration";
import type { Protocol } from "@/lib/protocol/schema";

/** Each map is from the old name to the new. */
export interface Renaming {
  factors?: ReadonlyMap<string, string>;
  /** By factor. */
  levels?: ReadonlyMap<string, ReadonlyMap<string, string>>;
  scales?: ReadonlyMap<string, string>;
}

export function renamedTests(tests: StatedTests, { factors, levels }: Renaming): StatedTests {
  const factor = (name: string) => factors?.get(name) ?? name;
  const side = (own: Side): Side =>
    Object.fromEntries(
      Object.entries(own).map(([name, named]) => {
        const level = <Level>(each: Level) => levels?.get(name)?.get(String(each)) ?? each;
        return [factor(name), Array.isArray(named) ? named.map(level) : level(named)];
      }),
    );
  const both = <Sides extends { first: Side; second: Side }>(own: Sides): Sides => ({
    ...own,
    first: side(own.first),
    second: side(own.second),
  });
  return {
    ...tests,
    within: tests.within.map(factor),
    between: tests.between.map(factor),
    pairwise: tests.pairwise.map(factor),
    contrasts: tests.contrasts.map(both),
    equivalences: tests.equivalences.map(both),
  };
}

/**
 * The one name that was changed in place, if that is all that happened. A name that is being typed can be another's for
 * a moment, and following it there would move a test to the wrong condition. It is left behind, and then warned of.
 */
export function changedName(before: readonly string[], after: readonly string[]): Map<string, string> {
  const changed = before.flatMap((name, at): [string, string][] =>
    after[at] === name ? [] : [[name, after[at] ?? ""]],
  );
  const isRenaming = ([from, to]: [string, string]) => !after.includes(from) && !before.includes(to);
  return new Map(before.length === after.length && changed.length === 1 ? changed.filter(isRenaming) : []);
}

export function withPlannedTestsRenamed(protocol: Protocol, renaming: Renaming): Protocol {
  const { preregistration } = protocol;
  if (!preregistration) return protocol;
  const tests = Object.entries(preregistration.tests).map(([id, own]) => [
    renaming.scales?.get(id) ?? id,
    renamedTests(own, renaming),
  ]);
  return { ...protocol, preregistration: { ...preregistration, tests: Object.fromEntries(tests) } };
}
