import { itemAt } from "@/lib/arrays";
import { ARTEFACTS, type ArtefactKey, artefactNamed } from "../artefacts";
import type { Artefact } from "../artefacts/artefact";
import { type Moment, momentsOf } from "../artefacts/moments";
import type { CarSurvey } from "../artefacts/survey";
import { harderOverall } from "./harder";
import { chanceOfLevel } from "./level-chance";
import { type AppliedLimits, type Limits, limitsOn } from "./limits";
import { chanceOfMoments } from "./moment-chance";
import { peersAmong } from "./peers";

/** For each artefact of one car. Several cars share it between them. `npm run bench -- check-accuracy` counts the false alarms. */
const CHANCE = { ofLevel: 0.002, ofMoments: 0.002 };
/** A measure can differ by this much between logs of one motion. */
const MEASURING = 1.1;

/** `limit`: over its `most`. `level`: more of it than in the baseline. `moments`: worse moments than the baseline's worst. */
export type Reason = "limit" | "level" | "moments";

export interface Finding {
  artefact: Artefact<ArtefactKey>;
  now: CarSurvey;
  before: CarSurvey | null;
  reason: Reason;
  /** Where it shows most, the worst first. */
  moments: Moment[];
}

export interface Judging {
  limits?: Limits;
  /** How many logs the same check judges. */
  logs?: number;
}

/** What the baseline's level may become with no change of netcode. A packet waits longer for a slower frame. */
function allowance(artefact: Artefact, now: CarSurvey, before: CarSurvey): (level: number) => number {
  const harder = harderOverall(artefact, now, before);
  const waiting = artefact.unit === "s" ? Math.max(0, now.frameSeconds - before.frameSeconds) : 0;
  return (level) => level * harder + waiting;
}

function riseMatters(artefact: Artefact<ArtefactKey>, limits: AppliedLimits, now: CarSurvey, before: CarSurvey) {
  const explained = allowance(artefact, now, before)(before.levels[artefact.key] ?? 0);
  const rise = (now.levels[artefact.key] ?? 0) - explained;
  return rise > 0 && rise >= Math.max(limits.rise, (explained * limits.percent) / 100);
}

function levelRose(
  artefact: Artefact<ArtefactKey>,
  limits: AppliedLimits,
  [now, before]: [CarSurvey, CarSurvey],
  chance: number,
): boolean {
  if (!riseMatters(artefact, limits, now, before)) return false;
  // A closer race has more of it with the same netcode.
  const omen = artefact.needsSurroundings && artefact.foreshadowedBy && artefactNamed(artefact.foreshadowedBy);
  if (omen && !riseMatters(omen, { ...limitsOn(omen), rise: 0 }, now, before)) return false;
  const allowed = allowance(artefact, now, before);
  const margin = Math.min(MEASURING, 1 + limits.percent / 200);
  return chanceOfLevel(artefact, now, before, (level) => margin * allowed(level)) < chance;
}

/** `baseline` has a car for each of `cars`, in the same order, or is null. Findings are in the order of the artefacts. */
export function judge(
  cars: readonly CarSurvey[],
  baseline: readonly CarSurvey[] | null,
  { limits: given, logs = 1 }: Judging = {},
): Finding[] {
  const tests = cars.length * logs;
  return ARTEFACTS.flatMap((artefact: Artefact<ArtefactKey>) => {
    const limits = limitsOn(artefact, given);
    if (limits.ignore) return [];
    const peers = peersAmong(artefact, baseline ?? []);
    return cars.flatMap((now, index): Finding[] => {
      const before = baseline?.[index] ?? null;
      const [level, was] = [now.levels[artefact.key], before?.levels[artefact.key] ?? null];
      const found = (reason: Reason, moments = momentsOf(artefact, now)) => [
        { artefact, now, before, reason, moments },
      ];
      if (level === null) return [];
      if (limits.most !== null && level > limits.most) return found("limit");
      if (!before || was === null) return [];
      if (levelRose(artefact, limits, [now, before], CHANCE.ofLevel / tests)) return found("level");
      const { chance, moments } = chanceOfMoments(artefact, limits, now, before, itemAt(peers, index));
      return chance < CHANCE.ofMoments / tests ? found("moments", moments) : [];
    });
  });
}
