import Link from "next/link";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { z } from "zod";
import { DrivenFacts } from "@/components/admin/driven-facts";
import { shownText } from "@/components/admin/shown-text";
import { TrialReplay } from "@/components/admin/trial-replay";
import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Facts } from "@/components/ui/facts";
import { Notice } from "@/components/ui/notice";
import { listClips } from "@/lib/methods/plan";
import { describeRating } from "@/lib/protocol/scales";
import { isVideo, secondsOfClip } from "@/lib/protocol/video-clip";
import { pageQuery, type StudyPageProps } from "@/lib/server/http/page-query";
import { requireSession } from "@/lib/server/sessions/page-session";

const querySchema = z.object({
  part: z.coerce.number().int().min(0).max(1).optional(),
  viewing: z.coerce.number().int().min(1).optional(),
});

// A playback record may hold anything beyond its four counts, so the gaps are checked before they are drawn.
const gapsSchema = z
  .array(z.object({ t: z.number().min(0), ms: z.number().min(0), part: z.number().default(0) }))
  .catch([]);

export default async function ReplayPage({
  params,
  searchParams,
}: StudyPageProps<{ participant: string; index: string }>): Promise<ReactNode> {
  const { study, session, version, plan } = await requireSession(await params);
  const trial = session.trials[Number((await params).index)];
  if (!trial?.clip) notFound();
  const { index, side, answer } = trial;
  const viewings = answer ? [...answer.earlierViewings, answer] : [];
  const { part = (side ?? 1) - 1, viewing = viewings.length } = await pageQuery(querySchema, searchParams);
  const shown = viewings[viewing - 1];
  const { scales, continuous } = version.protocol;
  const slot = plan[index]?.shown[part]?.slot;
  const source = listClips(version.protocol).find((clip) => clip.slot === slot)?.recipe;
  const video = source && isVideo(source) ? { seconds: secondsOfClip(source), hasLog: "log" in source } : undefined;
  const path = `/studies/${study.id}/sessions/${session.participant}`;
  const choice = (label: string, query: string, isCurrent: boolean): ReactNode => (
    <Link
      key={label}
      href={query}
      prefetch={false}
      aria-current={isCurrent}
      className={buttonClass({ variant: isCurrent ? "primary" : "secondary" })}
    >
      {label}
    </Link>
  );
  const actions = (
    <>
      {side !== null &&
        ["First clip", "Second clip"].map((label, each) => choice(label, `?part=${each}`, each === part))}
      {viewings.length > 1 &&
        viewings.map((_, each) =>
          choice(`Viewing ${each + 1}`, `?part=${part}&viewing=${each + 1}`, each + 1 === viewing),
        )}
      <Link href={`/admin${path}?trial=${index}`} className={buttonClass({ variant: "quiet" })}>
        All trials of {session.participant}
      </Link>
    </>
  );
  const ratings = scales.map((scale): [string, string] => [
    scale.name,
    describeRating(scale, answer?.ratings[scale.id] ?? 0),
  ]);
  return (
    <Card title={`Trial ${index}: ${shownText(trial)}`} actions={actions}>
      {session.stage === "simulated" && (
        <Notice tone="warning">This session is simulated. No person gave its ratings.</Notice>
      )}
      {shown ? (
        <Facts
          facts={[
            ...ratings,
            ...Object.entries({
              [video ? "Frames presented" : "Frames drawn"]: shown.playback.frames,
              "Frames dropped": shown.playback.droppedFrames,
              "Longest gap": `${Math.round(shown.playback.longestGapMs)} ms`,
              ...(video && shown.playback.width
                ? { Picture: `${shown.playback.width} × ${shown.playback.height} px` }
                : {}),
              Hidden: `${Math.round(shown.playback.hiddenMs)} ms`,
              ...("reason" in shown && { "Shown again because of": shown.reason }),
              ...(answer?.comment && { Comment: answer.comment }),
            }),
          ]}
        />
      ) : (
        <Notice tone="neutral">There is no answer to this trial.</Notice>
      )}
      {trial.driving && <DrivenFacts answer={answer} />}
      {trial.driving && viewing < viewings.length && (
        <Notice tone="neutral">Only the last drive of a trial is kept, and that is the one below.</Notice>
      )}
      <TrialReplay
        wasDriven={Boolean(answer?.drive?.outcomes)}
        video={video}
        key={part}
        studyId={study.id}
        participant={session.participant}
        index={index}
        part={part}
        gaps={gapsSchema.parse(shown?.playback.gaps).filter((gap) => gap.part === part)}
        changes={shown && continuous !== "off" && part === (side ?? 1) - 1 ? shown.continuous : null}
      />
    </Card>
  );
}
