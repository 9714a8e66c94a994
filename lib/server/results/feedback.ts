import { conditionsOf } from "@/lib/results/conditions";
import type { ChosenClip } from "@/lib/results/feedback";
import { clipIn } from "@/lib/results/records";
import type { BriefResults } from "../compute/results";
import { runtime } from "../runtime";
import { remembered } from "./cache";
import { readRun } from "./results";
import { compactPages, type Snapshot } from "./snapshot";

/**
 * The clips that have continuous feedback, and that of one of them, from the people whom the results rest on.
 * Unless another is wanted, it is the first clip of the condition that was rated Poor for longest.
 */
export async function readClipFeedback(
  snapshot: Snapshot,
  { overview, byRule }: BriefResults,
  wanted: string | undefined,
): Promise<{ clips: { key: string; label: string }[]; clip: ChosenClip } | null> {
  const poorShares = new Map(overview.continuous.map(({ stimulus, shares }) => [stimulus, shares.poor]));
  const clips = conditionsOf(snapshot.versions).flatMap((condition) => {
    const { stimulus, slots, version } = condition;
    const poor = poorShares.get(stimulus);
    if (poor === undefined) return [];
    return slots.map((slot, at) => {
      const label = slots.length > 1 ? `${stimulus}, clip ${at + 1}` : stimulus;
      return { key: `${version.number}/${slot}`, label, condition, slot, poor };
    });
  });
  const chosen =
    clips.find(({ key }) => key === wanted) ?? clips.toSorted((first, second) => second.poor - first.poor)[0];
  if (!chosen) return null;
  const { key, label, condition, slot } = chosen;
  const { filter } = overview;
  const feedback = await remembered(
    "feedback",
    { key: [snapshot.subject, filter, key], stamp: snapshot.key },
    async () =>
      runtime().compute("clipFeedback", {
        pages: await compactPages(snapshot),
        run: await readRun(snapshot.studyId, condition, slot),
        stimulus: condition.stimulus,
        clip: clipIn(condition.version, slot).hash,
        seconds: clipIn(condition.version, slot).seconds,
        byRule,
        filter,
      }),
  );
  return { clips: clips.map((clip) => ({ key: clip.key, label: clip.label })), clip: { ...feedback, key, label } };
}
