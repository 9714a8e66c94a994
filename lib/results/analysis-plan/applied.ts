import { listFamilies } from "@/lib/design/families";
import type { IntervalMethod } from "@/lib/maths/bend";
import type { Direction } from "@/lib/maths/curve";
import { methodOf } from "@/lib/methods";
import { isBipolar, rangeOf, type Scale } from "@/lib/protocol/scales";
import { type Protocol, plannedIntervals } from "@/lib/protocol/schema";
import { type AnalysisPlan, settingFor } from "./plan";

/** Anything that has a protocol, and the study's plan if it has one. */
export interface Planned {
  protocol: Protocol;
  analysis?: AnalysisPlan;
}

export function rulesOf({ protocol, analysis }: Planned): Protocol["exclude"] {
  return analysis?.exclude ?? protocol.exclude;
}

export function intervalsOf({ protocol, analysis }: Planned): IntervalMethod {
  return analysis?.intervals ?? plannedIntervals(protocol);
}

/** Whether any level is read off a curve, which is where the method of intervals matters. */
export function readsLevels(protocol: Protocol): boolean {
  return methodOf(protocol).analysis.levels !== undefined && protocol.conditions.some(({ family }) => family !== null);
}

export function scalesOf({ protocol, analysis }: Planned): Scale[] {
  return protocol.scales.map((scale) => {
    const bipolar = settingFor(analysis?.bipolar, scale.id);
    return bipolar === undefined || scale.kind === "choice" ? scale : { ...scale, bipolar };
  });
}

/** Undefined stands for the scale's middle. A target is for the scale as it was, and lapses if its range changes. */
export function targetOn(version: Planned, id: string): number | undefined {
  const scale = scalesOf(version).find((each) => each.id === id);
  const target = settingFor(version.analysis?.targets, id);
  if (!scale || scale.kind === "choice" || isBipolar(scale) || target === undefined) return undefined;
  const { min, max } = rangeOf(scale);
  return target >= min && target <= max ? target : undefined;
}

/** `name` is the protocol's own. A setting under `pooledName`, such as "spatial (v2)", comes first. */
export function familySettings(
  { protocol, analysis }: Planned,
  name: string,
  pooledName = name,
): { direction: Direction; unit: string } {
  const declared = protocol.families.find((family) => family.name === name);
  const changed = <Value>(settings: Record<string, Value> | undefined) =>
    settingFor(settings, pooledName) ?? settingFor(settings, name);
  return {
    direction: changed(analysis?.directions) ?? declared?.direction ?? "falling",
    unit: changed(analysis?.units) ?? declared?.unit ?? "",
  };
}

/** The protocol as it would be analysed. It is for rehearsing, and is never frozen. */
export function asAnalysed(planned: Planned): Protocol {
  const families = listFamilies(planned.protocol).map(({ name }) => ({ name, ...familySettings(planned, name) }));
  return {
    ...planned.protocol,
    exclude: rulesOf(planned),
    intervals: intervalsOf(planned),
    scales: scalesOf(planned),
    families,
  };
}
