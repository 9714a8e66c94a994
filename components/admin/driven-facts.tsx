import type { ReactNode } from "react";
import { Facts } from "@/components/ui/facts";
import { Notice } from "@/components/ui/notice";
import { OUTCOMES } from "@/lib/replication/driving/outcomes";
import { replayStanding } from "@/lib/results/driving/standing";
import type { StoredTrial } from "@/lib/results/stored";

const WITHOUT_PATH = "The orange car below is the bot's, and not the participant's.";

/** How a participant drove one trial, or why that is not known. */
export function DrivenFacts({ answer }: { answer: StoredTrial | null }): ReactNode {
  if (!answer) return <Notice tone="neutral">{WITHOUT_PATH}</Notice>;
  const standing = replayStanding(answer);
  const { outcomes, departsAt, record } = answer.drive ?? {};
  if (standing === "waiting")
    return <Notice>This drive has not been replayed yet. {WITHOUT_PATH} Reload the page in a moment.</Notice>;
  if (!outcomes)
    return <Notice tone="warning">This drive's inputs are missing or could not be replayed. {WITHOUT_PATH}</Notice>;
  if (standing === "departed") {
    return (
      <Notice tone="warning">
        By {departsAt} s, the replay had left the path that the participant's browser took. From then on it is not what
        they saw, so this trial has no driving measures.
      </Notice>
    );
  }
  const measured = OUTCOMES.flatMap(({ key, label, unit }): [string, string][] => {
    const value = outcomes[key];
    return value === null ? [] : [[label, `${Number(value.toFixed(2))} ${unit}`]];
  });
  const played = {
    ...(record?.device && { "Driven with": record.device }),
    ...(record?.inputToFrameMs && {
      "Input to frame": `${record.inputToFrameMs.median} ms, and at most ${record.inputToFrameMs.longest}`,
    }),
    Replay: standing === "agrees" ? "Matches every checksum" : "No checksums were sent",
  };
  return <Facts facts={[...measured, ...Object.entries(played)]} />;
}
