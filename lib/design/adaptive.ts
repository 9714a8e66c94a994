import { itemAt } from "@/lib/arrays";
import { axisFor } from "@/lib/maths/curve";
import { methodOf } from "@/lib/methods";
import { type Track, tracksAmong } from "@/lib/methods/adaptive/tracks";
import { adaptiveSchema } from "@/lib/protocol/adaptive";
import type { Protocol } from "@/lib/protocol/schema";
import { isVideo } from "@/lib/protocol/video-clip";
import { withSetting } from "@/lib/setting-paths";
import { anotherClip } from "./bulk-edits";
import { listFamilies, withLevels } from "./families";

const USUAL_TRIALS = 30;

/** Switching it on clears what an adaptive study cannot have. Matching starts from the middle of the first family. */
export function withAdaptive(protocol: Protocol, isOn: boolean): Protocol {
  const { adaptive: form, adopt } = methodOf({ method: protocol.method });
  if (!isOn || !form) {
    const fixed = withSetting(protocol, "adaptive", undefined);
    return adopt?.(fixed) ?? fixed;
  }
  const members = listFamilies(protocol)[0]?.members ?? [];
  const standards = members.slice(members.length >> 1).map(({ name }) => name);
  const adaptive = adaptiveSchema.parse({
    procedure: "quest-plus",
    trials: USUAL_TRIALS,
    ...(form.hasStandards && { standards: standards.slice(0, 1) }),
  });
  return { ...protocol, adaptive, repeats: 0, pairsShown: null };
}

/** Over all groups. */
function listTracks(protocol: Protocol): Track[] {
  const form = protocol.adaptive && methodOf(protocol).adaptive;
  return form ? tracksAmong(protocol, [...protocol.conditions.keys()], form.hasStandards) : [];
}

export interface LadderShape {
  lowest: number;
  highest: number;
  levels: number;
  clips: number;
}

/** From the lowest up to a higher one: in equal ratios, or in equal steps if it reaches 0. `whole` is for a setting that takes no fractions. */
export function ladderLevels({ lowest, highest, levels }: LadderShape, whole = false): number[] {
  const { position, level } = axisFor([lowest]);
  const between = Array.from({ length: levels - 2 }, (_, step) => {
    const exact = level(position(lowest) + ((position(highest) - position(lowest)) * (step + 1)) / (levels - 1));
    return whole ? Math.round(exact) : Number(exact.toPrecision(3));
  });
  return [...new Set([lowest, ...between.filter((each) => each > lowest && each < highest), highest])];
}

/** Replaces a family's levels, but for any that is a standard, and gives each that many clips. */
export function withLadder(protocol: Protocol, family: string, levels: readonly number[], clips: number): Protocol {
  const standards = protocol.conditions.flatMap(({ name, family: own, level }) =>
    own === family && level !== null && protocol.adaptive?.standards?.includes(name) ? level : [],
  );
  const all = [...new Set([...levels, ...standards])].sort((first, second) => first - second);
  const levelled = withLevels(protocol, family, all);
  const conditions = levelled.conditions.map((condition) => {
    if (condition.family !== family) return condition;
    const pool = condition.clips.slice(0, clips);
    while (pool.length < clips && !pool.some(isVideo)) pool.push(anotherClip(pool, itemAt(pool, pool.length - 1)));
    return { ...condition, clips: pool, clipsShown: null };
  });
  return { ...levelled, conditions };
}

const FEWEST_LEVELS = 7;
const FEWEST_CLIPS = 3;
const FEWEST_TRIALS = 20;

/** What makes valid tracks weak ones. */
export function aboutTracks(protocol: Protocol, some: (names: string[]) => string): [string, string | false][] {
  const { adaptive, conditions } = protocol;
  if (!adaptive) return [];
  const tracks = listTracks(protocol);
  const warning = (names: string[], message: (names: string) => string): [string, string | false] => [
    "adaptive",
    names.length > 0 && message(some([...new Set(names)])),
  ];
  const familiesWhere = (isWeak: (track: Track) => boolean): string[] =>
    tracks.filter(isWeak).map(({ rungs }) => itemAt(conditions, itemAt(rungs, 0)).family ?? "");
  const isLearned = (index: number): boolean => itemAt(conditions, index).clips.length < FEWEST_CLIPS;
  const standards = tracks.flatMap(({ standard }) => standard ?? []);
  const tracked = new Set([...standards, ...tracks.flatMap(({ rungs }) => rungs)]);
  const { showsAlone } = methodOf(protocol).trials;
  return [
    warning(
      familiesWhere(({ rungs }) => rungs.length < FEWEST_LEVELS),
      (names) => `Fewer than ${FEWEST_LEVELS} levels in ${names}: a track needs a finer ladder to close in.`,
    ),
    warning(
      [
        ...familiesWhere(({ rungs }) => rungs.some(isLearned)),
        ...standards.filter(isLearned).map((index) => itemAt(conditions, index).name),
      ],
      (names) => `Fewer than ${FEWEST_CLIPS} clips at a level in ${names}: a clip that comes often can be learned.`,
    ),
    warning(
      conditions.flatMap((condition, index) => (tracked.has(index) || showsAlone(condition) ? [] : condition.name)),
      (names) => `Nobody will see ${names}: matching shows only standards and ladders of other families.`,
    ),
    [
      "adaptive",
      adaptive.trials < FEWEST_TRIALS && `Tracks of under ${FEWEST_TRIALS} trials say little of any one person.`,
    ],
  ];
}
