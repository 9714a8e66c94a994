import { groupBy, itemAt } from "@/lib/arrays";
import { mostRepeats } from "@/lib/methods/plan";
import type { Condition, Protocol } from "@/lib/protocol/schema";
import { isVideo, type VideoClip, type VideoFile } from "@/lib/protocol/video-clip";
import { conditionName, withConditions } from "./families";
import { type GridDesign, withGrid } from "./grid";
import { withInstructionsInStep } from "./method";
import type { Placement } from "./video-names";

export interface PlacedVideo extends Placement {
  clip: VideoClip;
}

export interface VideoDesign extends GridDesign {
  practice: VideoClip[];
}

/** The benchmark whose name says the most that this one's says too, and nothing else. A lone one serves for all. */
function benchmarkFor(own: PlacedVideo, benchmarks: readonly PlacedVideo[]): VideoFile | undefined {
  if (own.role === "hidden-benchmark" || own.role === "attention-high") return own.clip.video;
  const fitting = benchmarks.filter(
    ({ take, words }) => (take === "" || take === own.take) && words.every((word) => own.words.includes(word)),
  );
  const closeness = ({ take, words }: PlacedVideo): number => words.length + Number(take !== "");
  const [closest] = fitting.toSorted((first, second) => closeness(second) - closeness(first));
  return (closest ?? (benchmarks.length === 1 ? benchmarks[0] : undefined))?.clip.video;
}

const NATURAL = new Intl.Collator("en", { numeric: true });

export function designOfVideos(placed: readonly PlacedVideo[]): VideoDesign {
  const benchmarks = placed.filter(({ role }) => role === "hidden-benchmark");
  const clipOf = (own: PlacedVideo): VideoClip => {
    const benchmark = benchmarkFor(own, benchmarks);
    return benchmark ? { ...own.clip, benchmark } : own.clip;
  };
  const ordered = placed.toSorted(
    (first, second) =>
      Number(first.role !== "test") - Number(second.role !== "test") ||
      NATURAL.compare(first.name, second.name) ||
      (first.level ?? 0) - (second.level ?? 0) ||
      NATURAL.compare(first.take, second.take),
  );
  const shown = ordered.filter(({ role }) => role !== "practice");
  const conditions = [...groupBy(shown, ({ role, name, level }) => JSON.stringify([role, name, level])).values()].map(
    (members): Condition => {
      const { role, name, level } = itemAt(members, 0);
      return {
        name: level === null ? name : conditionName(name, level),
        family: level === null ? null : name,
        level,
        role: role as Condition["role"],
        clips: members.map(clipOf),
        clipsShown: null,
        view: null,
      };
    },
  );
  const levelled = shown.filter(({ level }) => level !== null);
  const families = [...groupBy(levelled, ({ name }) => name)].map(([name, members]) => {
    const { unit } = itemAt(members, 0);
    // More packets or frames a second should look better.
    return { name, direction: ["Hz", "fps", "kbps"].includes(unit) ? ("rising" as const) : ("falling" as const), unit };
  });
  return { conditions, families, practice: ordered.filter(({ role }) => role === "practice").map(clipOf) };
}

/** Replacing takes away every other clip, since a simulated benchmark or practice is no match for a game's picture. */
export function withVideoDesign(protocol: Protocol, design: VideoDesign, replace: boolean): Protocol {
  if (!replace) {
    const practised = new Set(protocol.practice.filter(isVideo).map(({ video }) => video.asset));
    const added = design.practice.filter(({ video }) => !practised.has(video.asset));
    return { ...withGrid(protocol, design, false), practice: [...protocol.practice, ...added] };
  }
  const [first] = design.conditions.find(({ role }) => role === "hidden-benchmark")?.clips.filter(isVideo) ?? [];
  const replaced = {
    ...withGrid(withConditions(protocol, []), design, true),
    practice: design.practice,
    benchmark: protocol.benchmark && first ? { ...protocol.benchmark, recipe: { video: first.video } } : null,
  };
  const repeats = design.conditions.length > 0 ? Math.min(replaced.repeats, mostRepeats(replaced)) : 0;
  return withInstructionsInStep(protocol, { ...replaced, repeats });
}
