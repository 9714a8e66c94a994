import type { ConditionMeasures } from "@/lib/analysis/types";
import { groupBy, itemAt } from "@/lib/arrays";
import type { EquivalenceTable } from "@/lib/maths/equivalence";
import { errorEquivalence } from "@/lib/maths/error-equivalence";
import { mean } from "@/lib/maths/summary";
import type { Condition } from "@/lib/protocol/schema";
import { conditionSlot, isAttentionCheck } from "@/lib/protocol/slots";
import { isVideo } from "@/lib/protocol/video-clip";
import { ARTEFACT_MEASURES } from "@/lib/replication/artefacts";
import { EVERY_MEASURE } from "@/lib/replication/scenarios";
import { settingAt } from "@/lib/setting-paths";
import { familySettings } from "./analysis-plan/applied";
import type { Trial } from "./compact";
import { clipIn, versionOf } from "./records";
import type { StoredVersion } from "./stored";
import type { Subject } from "./subject";
import type { FamilyFacts } from "./types";

/** A condition under the names by which it pools across versions. */
export interface NamedCondition {
  stimulus: string;
  family: string | null;
  condition: Condition;
  version: StoredVersion;
  slots: string[];
}

export function newestOf(versions: readonly StoredVersion[]): StoredVersion {
  return itemAt(versions, versions.length - 1);
}

/** Each condition under test, once, as its latest version has it. Attention clips are not under test. */
export function conditionsOf(versions: readonly StoredVersion[]): NamedCondition[] {
  const all = versions.flatMap((version) =>
    version.protocol.conditions.flatMap((condition, index) => {
      const slots = condition.clips.map((_, clip) => conditionSlot(index, clip));
      return isAttentionCheck(condition) ? [] : [{ ...itemAt(version.names, index), condition, version, slots }];
    }),
  );
  return [...new Map(all.map((each) => [each.stimulus, each])).values()];
}

export interface NamedFamily
  extends Pick<FamilyFacts, "name" | "unit" | "direction" | "thresholdOf" | "isSendInterval"> {
  members: NamedCondition[];
}

function thresholdSender(members: readonly NamedCondition[]): string | null {
  const kinds = members.flatMap(({ condition: { clips, level } }) =>
    clips.map((clip) => {
      const sender = isVideo(clip) || clip.scenario ? undefined : clip.sender;
      return sender && "threshold" in sender && sender.threshold === level ? sender.kind : null;
    }),
  );
  return new Set(kinds).size === 1 ? (kinds[0] ?? null) : null;
}

function sendsAtLevel({ condition: { clips, level } }: NamedCondition): boolean {
  return clips.every(
    (clip) => settingAt(clip, "sender.kind") === "periodic" && settingAt(clip, "sender.intervalMs") === level,
  );
}

export function familiesOf(versions: readonly StoredVersion[]): NamedFamily[] {
  return [...groupBy(conditionsOf(versions), ({ family }) => family)].flatMap(([name, members]) => {
    if (name === null) return [];
    const { version, condition } = members.reduce((latest, each) =>
      each.version.number > latest.version.number ? each : latest,
    );
    const settings = familySettings(version, condition.family ?? name, name);
    const interval = members.every(sendsAtLevel) && { isSendInterval: true as const };
    return { name, members, ...settings, thresholdOf: thresholdSender(members), ...interval };
  });
}

export function hiddenBenchmark(versions: readonly StoredVersion[]): string | undefined {
  return conditionsOf([newestOf(versions)]).find(({ condition }) => condition.role === "hidden-benchmark")?.stimulus;
}

/** Over many seeds and start points, since the few clips that people saw are too noisy a sample. Null outside a family, and for a scenario. A video has only its own. */
export function typicalMeanError({ version, slots }: Pick<NamedCondition, "version" | "slots">): number | null {
  const errors = slots.flatMap((slot) => clipIn(version, slot).typical?.meanError ?? []);
  return errors.length > 0 ? mean(errors) : null;
}

export function errorTables(versions: readonly StoredVersion[]): EquivalenceTable[] {
  return errorEquivalence(
    conditionsOf(versions).flatMap((named) => {
      const { family, condition } = named;
      const meanError = typicalMeanError(named);
      return family === null || condition.level === null || meanError === null
        ? []
        : { family, level: condition.level, meanError };
    }),
  );
}

const AVERAGED = [...EVERY_MEASURE, ...ARTEFACT_MEASURES];

/**
 * The measures of each condition that has test trials, averaged over the showings of its clips, as the rows of
 * ratings.csv would give them.
 */
export function shownMeasures(versions: readonly StoredVersion[], tested: Iterable<Trial>): ConditionMeasures[] {
  const sums = new Map<string, { totals: Float64Array; counts: Int32Array }>();
  const known = new Map<Subject, ReturnType<typeof measuresOf>>();
  /** In the order of AVERAGED, with NaN for those that the clip lacks. */
  function measuresOf(subject: Subject): { values: Float64Array; totals: Float64Array; counts: Int32Array } {
    const { measures } = clipIn(versionOf(versions, subject), subject.slot);
    const values = new Float64Array(AVERAGED.map(({ key }) => Number(measures[key] ?? Number.NaN)));
    const own = sums.get(subject.stimulus) ?? {
      totals: new Float64Array(values.length),
      counts: new Int32Array(values.length),
    };
    sums.set(subject.stimulus, own);
    const found = { values, totals: own.totals, counts: own.counts };
    known.set(subject, found);
    return found;
  }
  for (const { subject } of tested) {
    const { values, totals, counts } = known.get(subject) ?? measuresOf(subject);
    for (let at = 0; at < values.length; at++) {
      if (Number.isNaN(values[at])) continue;
      totals[at] = (totals[at] ?? 0) + (values[at] ?? 0);
      counts[at] = (counts[at] ?? 0) + 1;
    }
  }
  return conditionsOf(versions).flatMap(({ stimulus }) => {
    const { totals, counts } = sums.get(stimulus) ?? {};
    if (!totals || !counts) return [];
    const means = AVERAGED.flatMap(({ key }, at) => (counts[at] ? [[key, itemAt(totals, at) / counts[at]]] : []));
    return { stimulus, measures: Object.fromEntries(means) };
  });
}
