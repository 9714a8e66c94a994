import { listSome } from "@/lib/analysis/wording";
import { listFamilies } from "@/lib/design/families";
import { dependentIdsOf } from "@/lib/design/tests/dependent-variables";
import { InputError } from "@/lib/input-error";
import { rangeOf } from "@/lib/protocol/scales";
import type { Protocol } from "@/lib/protocol/schema";
import type { AnalysisPlan, SettingChange } from "./plan";
import { type NumberedProtocol, poolingObstacle, poolKeys } from "./pooling";

/** What a study has, for a plan to name. */
export interface PlanSubjects {
  versions: readonly NumberedProtocol[];
  draft: Protocol;
  /** Those of the participants named who have a session. */
  participants: ReadonlySet<string>;
}

function checkPool(versions: readonly NumberedProtocol[], plan: AnalysisPlan): string | null {
  const keys = poolKeys(versions, plan);
  for (const [at, first] of versions.entries()) {
    for (const second of versions.slice(at + 1).filter(({ number }) => keys.get(number) === keys.get(first.number))) {
      const obstacle = poolingObstacle(first.protocol, second.protocol);
      if (obstacle) return `versions ${first.number} and ${second.number} cannot be pooled: ${obstacle}`;
    }
  }
  return null;
}

function faultOf(change: SettingChange, plan: AnalysisPlan, { versions, draft, participants }: PlanSubjects) {
  const protocols = [...versions.map(({ protocol }) => protocol), draft];
  switch (change.field) {
    case "exclude":
    case "intervals":
      return null;
    case "pool":
    case "leaveOut": {
      const named = plan[change.field]?.flat() ?? [];
      const unknown = named.find((number) => versions.every((version) => version.number !== number));
      if (unknown) return `this study has no version ${unknown}`;
      if (change.field === "pool") return checkPool(versions, plan);
      return versions.every(({ number }) => named.includes(number)) ? "at least one version must stay" : null;
    }
    case "directions":
    case "units": {
      const names = [...new Set(protocols.flatMap(listFamilies).map(({ name }) => name))];
      const isKnown = names.includes(change.name) || names.includes(change.name.replace(/( \(v\d+\))+$/, ""));
      return isKnown ? null : `this study has no family “${change.name}”; it has ${listSome(names, 12) || "none"}`;
    }
    case "targets":
    case "bipolar": {
      const scales = protocols.flatMap(({ scales }) => scales.filter(({ kind }) => kind !== "choice"));
      const ranges = scales.filter(({ id }) => id === change.name).map(rangeOf);
      const known = listSome([...new Set(scales.map(({ id }) => id))]) || "none";
      if (ranges.length === 0) return `this study has no rating scale “${change.name}”; it has ${known}`;
      const [min, max] = [Math.min(...ranges.map(({ min }) => min)), Math.max(...ranges.map(({ max }) => max))];
      const isOutside = typeof change.to === "number" && (change.to < min || change.to > max);
      return isOutside ? `the rating to reach must be from ${min} to ${max}` : null;
    }
    case "tests": {
      const ids = [...new Set(protocols.flatMap((protocol) => dependentIdsOf(protocol)))];
      return ids.includes(change.name) ? null : `this study has no “${change.name}” to test; it has ${listSome(ids)}`;
    }
    case "keep":
      return participants.has(change.name) ? null : `this study has no participant ${change.name}`;
  }
}

/** Only what is being set is checked, so that a setting can always be taken back. */
export function checkChanges(changes: readonly SettingChange[], plan: AnalysisPlan, subjects: PlanSubjects): void {
  for (const change of changes.filter(({ to }) => to !== null)) {
    const fault = faultOf(change, plan, subjects);
    if (fault) throw new InputError(`The analysis plan was not changed: ${fault}.`);
  }
}
