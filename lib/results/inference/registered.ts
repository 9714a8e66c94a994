import { counted } from "@/lib/analysis/wording";
import { sameSettings } from "@/lib/design/settings";
import { dependentVariablesOf } from "@/lib/design/tests/dependent-variables";
import { testDesignOf } from "@/lib/design/tests/factors";
import { renamedTests } from "@/lib/design/tests/rename";
import { hasTests, type StatedTests } from "@/lib/protocol/preregistration";
import { settingFor } from "../analysis-plan/plan";
import { versionList } from "../analysis-plan/words";
import type { SessionFacts } from "../compact";
import { newestOf } from "../conditions";
import { allOf } from "../describe-settings";
import { versionOf } from "../records";
import type { StoredVersion } from "../stored";
import type { StudyResults } from "../types";
import { runsOf } from "./describe-tests";
import type { StudyTests } from "./types";

/** A version that has ratings in this stage, and is not analysed. */
export interface VersionApart {
  number: number;
  isPreregistered: boolean;
}

/** Numbers do not tell which came first, since an earlier version can be opened again. `sessions` are oldest first. */
export function firstRatedVersion(
  versions: readonly StoredVersion[],
  sessions: readonly SessionFacts[],
): StoredVersion {
  const first = sessions.find(({ trials }) => trials > 0);
  return first ? versionOf(versions, first) : newestOf(versions);
}

/** Under the names by which the version's conditions pool, such as "spatial 6 (v2)". */
export function plannedTestsOf({ protocol, names }: StoredVersion): { id: string; name: string; tests: StatedTests }[] {
  if (!protocol.preregistration) return [];
  const [own, pooled] = [testDesignOf([{ protocol }]), testDesignOf([{ protocol, names }])].map(({ arms }) =>
    arms.flat(),
  );
  const levels = ["stimulus", "family", "track"].map((factor): [string, Map<string, string>] => [
    factor,
    new Map(own?.map((unit, at) => [unit[factor] ?? "", pooled?.[at]?.[factor] ?? ""])),
  ]);
  return dependentVariablesOf([{ protocol }]).flatMap(({ id, name }) => {
    const tests = settingFor(protocol.preregistration?.tests, id);
    return hasTests(tests) ? { id, name, tests: renamedTests(tests, { levels: new Map(levels) }) } : [];
  });
}

interface Course extends Pick<StudyTests, "variables" | "filter">, Pick<StudyResults, "sessions"> {
  versions: readonly StoredVersion[];
  registered: StoredVersion;
  apart: readonly VersionApart[];
}

function ofSample({ registered, sessions: { analysed, byResearcher } }: Course): string[] {
  const planned = registered.protocol.preregistration?.participants ?? analysed;
  return [
    planned !== analysed &&
      `${counted(analysed, "participant")} ${analysed === 1 ? "was" : "were"} analysed, where ${planned} were planned.`,
    byResearcher > 0 && `A researcher excluded ${counted(byResearcher, "session")}, outside the pre-registered rules.`,
  ].filter((sentence) => sentence !== false);
}

function ofVersions({ versions, registered, apart }: Course): string[] {
  const { number, protocol } = registered;
  const changed = versions.filter((each) => !sameSettings(each.protocol.preregistration, protocol.preregistration));
  const later = versionList(changed.map((each) => each.number));
  const lost = apart.filter(({ isPreregistered }) => isPreregistered || protocol.preregistration);
  const own = apart.some(({ isPreregistered }) => isPreregistered) ? ", and any tests planned there," : "";
  const redesigned = versions.filter((each) => each !== registered && !changed.includes(each));
  return [
    changed.length > 0 &&
      (protocol.preregistration
        ? `The pre-registration was changed in ${later}, after ratings had been given under version ${number}. The tests of version ${number} are the planned ones.`
        : `A pre-registration was added in ${later}, after ratings had been given under version ${number}, so its tests do not count as planned.`),
    protocol.preregistration !== undefined &&
      redesigned.length > 0 &&
      `The protocol was edited after it was pre-registered, and some sessions took ${versionList(redesigned.map((each) => each.number))}.`,
    lost.length > 0 &&
      `The ratings given under ${versionList(lost.map((each) => each.number))}${own} are not in these results.`,
  ].filter((sentence) => sentence !== false);
}

function ofTests({ registered, variables }: Course): string[] {
  const dropped = plannedTestsOf(registered).filter(({ id }) => variables.every((variable) => variable.id !== id));
  const runs = runsOf({ variables });
  const added = runs.filter(({ source, tests }) => source === "plan" && hasTests(tests));
  return [
    ...dropped.map(({ name }) => `The planned tests of ${name} were not run, as the newest version does not have it.`),
    ...runs.flatMap(({ source, variable, inference }) =>
      source === "preregistration"
        ? inference.untested.map(({ sentence }) => `A planned test of ${variable.name} could not be run. ${sentence}`)
        : [],
    ),
    ...(added.length > 0
      ? [`Exploratory tests of ${allOf(added.map(({ variable }) => variable.name))} were added.`]
      : []),
  ];
}

/** A sentence for each way in which the study departs from what it pre-registered, its analysis plan apart. */
export function departuresFromRegistered(course: Course): string[] {
  if (course.sessions.analysed === 0) return [];
  if (!course.registered.protocol.preregistration) return ofVersions(course);
  if (course.filter) return ["The tests were planned for everybody, so under a filter they are exploratory."];
  return [...ofSample(course), ...ofVersions(course), ...ofTests(course)];
}
