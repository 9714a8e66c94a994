import { counted } from "@/lib/analysis/wording";
import { sameSettings } from "@/lib/design/settings";
import { testDesignOf } from "@/lib/design/tests/factors";
import { renamedTests } from "@/lib/design/tests/rename";
import { hasComparisons, hasModel, type ScaleTests } from "@/lib/protocol/preregistration";
import { settingFor } from "../analysis-plan/plan";
import { versionList } from "../analysis-plan/words";
import type { SessionFacts } from "../compact";
import { newestOf } from "../conditions";
import { allOf } from "../describe-settings";
import { versionOf } from "../records";
import type { StoredVersion } from "../stored";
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
export function plannedTestsOf({ protocol, names }: StoredVersion, scale: string): ScaleTests | undefined {
  const tests = settingFor(protocol.preregistration?.tests, scale);
  if (!tests || !(hasModel(tests) || hasComparisons(tests))) return undefined;
  const [own, pooled] = [testDesignOf([{ protocol }]), testDesignOf([{ protocol, names }])].map(({ arms }) =>
    arms.flat(),
  );
  const levels = ["stimulus", "family", "track"].map((factor): [string, Map<string, string>] => [
    factor,
    new Map(own?.map((unit, at) => [unit[factor] ?? "", pooled?.[at]?.[factor] ?? ""])),
  ]);
  return renamedTests(tests, { levels: new Map(levels) });
}

interface Outcome extends Pick<StudyTests, "scales" | "filter"> {
  versions: readonly StoredVersion[];
  registered: StoredVersion;
  apart: readonly VersionApart[];
  analysed: number;
}

function ofVersions({ versions, registered, apart }: Outcome): string[] {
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

function ofTests({ versions, registered, scales }: Outcome): string[] {
  const asked = newestOf(versions).protocol.scales;
  const dropped = registered.protocol.scales.filter(
    ({ id }) => plannedTestsOf(registered, id) && asked.every((scale) => scale.id !== id),
  );
  const runs = asked.flatMap(({ id, name }) => (settingFor(scales, id) ?? []).map((run) => ({ ...run, name })));
  const added = runs.filter(({ source, tests }) => source === "plan" && (hasModel(tests) || hasComparisons(tests)));
  return [
    ...dropped.map(({ name }) => `The planned tests of ${name} were not run, as the newest version does not ask it.`),
    ...runs.flatMap(({ source, name, inference }) =>
      source === "preregistration"
        ? inference.untested.map(({ sentence }) => `A planned test of ${name} could not be run. ${sentence}`)
        : [],
    ),
    ...(added.length > 0 ? [`Exploratory tests of ${allOf(added.map(({ name }) => name))} were added.`] : []),
  ];
}

/** A sentence for each way in which the study departs from what it pre-registered, its analysis plan apart. */
export function departuresFromRegistered(outcome: Outcome): string[] {
  const { registered, analysed, filter } = outcome;
  const { preregistration } = registered.protocol;
  if (analysed === 0) return [];
  if (!preregistration) return ofVersions(outcome);
  if (filter) return ["The tests were planned for everybody, so under a filter they are exploratory."];
  const { participants } = preregistration;
  const size = `${counted(analysed, "participant")} ${analysed === 1 ? "was" : "were"} analysed, where ${participants} were planned.`;
  return [
    ...(participants === null || participants === analysed ? [] : [size]),
    ...ofVersions(outcome),
    ...ofTests(outcome),
  ];
}
