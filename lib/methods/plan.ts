import { itemAt } from "@/lib/arrays";
import { VIDEO_CODECS } from "@/lib/clip/video";
import { significant } from "@/lib/maths/numbers";
import { sum } from "@/lib/maths/summary";
import type { BlindProtocol, VideoNeeds } from "@/lib/protocol/blind";
import { blocksAmong } from "@/lib/protocol/blocks";
import { hasClearance } from "@/lib/protocol/clearance";
import { blindClearance } from "@/lib/protocol/clearance-schema";
import { conditionsAt, firstPlaces, narrowedTo } from "@/lib/protocol/groups";
import { TITLE_KEY } from "@/lib/protocol/languages/texts";
import { planTrials } from "@/lib/protocol/plan";
import type { Protocol } from "@/lib/protocol/schema";
import type { SlotClip } from "@/lib/protocol/slots";
import { clipsUnder } from "@/lib/protocol/slots";
import { roundsAmong } from "@/lib/protocol/test-trials";
import type { PlannedTrial } from "@/lib/protocol/trial";
import { subjectOf } from "@/lib/protocol/trial";
import { isVideo } from "@/lib/protocol/video-clip";
import { hasVideo } from "@/lib/protocol/videos";
import { williamsOrderCount } from "@/lib/protocol/williams";
import { methodOf } from ".";
import { decideTrial } from "./adaptive/next-trial";

// What a protocol shows, under its own method.

function withDriving(protocol: Protocol, plan: PlannedTrial[]): PlannedTrial[] {
  const { drivingIn } = methodOf(protocol);
  if (!drivingIn) return plan;
  const tasks = new Map(listClips(protocol).map(({ slot, recipe }) => [slot, drivingIn(recipe)]));
  return plan.map((trial) => {
    const driving = tasks.get(subjectOf(trial).slot);
    return driving ? { ...trial, driving } : trial;
  });
}

export function isDriven(protocol: Pick<Protocol, "method">): boolean {
  return methodOf(protocol).drivingIn !== undefined;
}

/** By its questions, or by a driving practice. */
export function canScreenOut(protocol: Protocol): boolean {
  return hasClearance(protocol) || protocol.practice.some((recipe) => methodOf(protocol).drivingIn?.(recipe));
}

export function planSession(protocol: Protocol, place: number): PlannedTrial[] {
  const plan = withDriving(protocol, planTrials(methodOf(protocol).trials, protocol, place));
  return plan[0]?.pending ? plan.with(0, decideTrial(protocol, plan, 0, new Map())) : plan;
}

export function listClips(protocol: Protocol): SlotClip[] {
  return clipsUnder(methodOf(protocol).trials, protocol);
}

/** For the holder of a place, how many test trials each block has, without repeats. */
export function trialsInBlocks(protocol: Protocol, place: number): number[] {
  const blocks = blocksAmong(protocol, conditionsAt(protocol, place));
  return blocks.map(({ conditions }) => methodOf(protocol).trials.countTrials(narrowedTo(protocol, conditions)));
}

/** Without repeats, in the group that has most. */
export function countTestTrials(protocol: Protocol): number {
  return Math.max(...firstPlaces(protocol).map((place) => sum(trialsInBlocks(protocol, place))));
}

/** Repeats are shared out evenly between the blocks, so the shortest sets the limit. */
export function mostRepeats(protocol: Protocol): number {
  const counts = firstPlaces(protocol).map((place) => trialsInBlocks(protocol, place));
  return Math.min(...counts.map((blocks) => blocks.length * Math.min(...blocks)));
}

const commonDivisor = (first: number, second: number): number =>
  second === 0 ? first : commonDivisor(second, first % second);

/** After this many of a place's group, every condition has come equally often in every position of the first round. */
export function countOrdersIn(protocol: Protocol, place = 0): number {
  const blocks = blocksAmong(protocol, conditionsAt(protocol, place));
  const within = blocks
    .map(({ conditions }) => itemAt(roundsAmong(methodOf(protocol).trials, protocol, conditions, 0), 0).length)
    .map(williamsOrderCount)
    .reduce((multiple, count) => (multiple * count) / commonDivisor(multiple, count));
  return within * williamsOrderCount(blocks.length);
}

export function videoSlotsOf(protocol: Protocol): Set<string> {
  const clips = hasVideo(protocol) ? listClips(protocol) : [];
  return new Set(clips.filter(({ recipe }) => isVideo(recipe)).map(({ slot }) => slot));
}

/** A browser holds about this much video, which is also all that a participant waits for at the start. */
const HELD_BYTES = 100 * 2 ** 20;
const FEWEST_TRIALS_AHEAD = 2;

function videoNeeds(protocol: Protocol): VideoNeeds {
  const clips = listClips(protocol);
  const videos = new Map(clips.flatMap(({ slot, recipe }) => (isVideo(recipe) ? [[slot, recipe.video] as const] : [])));
  const playTypes = [...videos.values()].flatMap(({ codec }) => (codec ? VIDEO_CODECS[codec].playType : []));
  const bytesOf = ({ shown }: PlannedTrial): number => sum(shown.map(({ slot }) => videos.get(slot)?.bytes ?? 0));
  // Of the group that has most, so that all groups are told the same.
  const plans = firstPlaces(protocol).map((place) => planSession(protocol, place));
  const bytes = Math.max(1, ...plans.map((plan) => sum(plan.map(bytesOf))));
  const trials = Math.max(...plans.map(({ length }) => length));
  return {
    playTypes: [...new Set(playTypes)].sort(),
    isOnlyVideo: videos.size === clips.length,
    megabytes: significant(Math.ceil(bytes / 2 ** 20), 2),
    trialsAhead: Math.max(FEWEST_TRIALS_AHEAD, Math.floor(trials * Math.min(1, HELD_BYTES / bytes))),
  };
}

export function blindProtocol(protocol: Protocol): BlindProtocol {
  const { method, scales, continuous, comments, questionnaires, device, language, pages, words } = protocol;
  const { presentation } = methodOf(protocol);
  const shown = { method, presentation, scales, continuous, comments, questionnaires, device, language, pages, words };
  const title = protocol.languages && protocol.translations?.[language]?.[TITLE_KEY];
  return {
    ...shown,
    ...blindClearance(protocol),
    ...(title && { title }),
    ...(protocol.adaptive && { inTurn: true }),
    ...(isDriven(protocol) && { drives: true }),
    ...(protocol.conditions.length > 0 && hasVideo(protocol) && { video: videoNeeds(protocol) }),
  };
}
