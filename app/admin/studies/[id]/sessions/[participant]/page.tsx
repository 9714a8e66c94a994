import Link from "next/link";
import type { ReactNode } from "react";
import { z } from "zod";
import { SessionActions } from "@/components/admin/session-actions";
import { SessionAnswers } from "@/components/admin/session-answers";
import {
  deviceText,
  FlagBadges,
  PAYMENT_LABELS,
  SCREEN_OUT_LABELS,
  SessionBadges,
} from "@/components/admin/session-badges";
import { shownText } from "@/components/admin/shown-text";
import { STAGE_LABELS } from "@/components/admin/status-badges";
import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Facts } from "@/components/ui/facts";
import { LocalTime } from "@/components/ui/local-time";
import { Badge, Notice } from "@/components/ui/notice";
import type { TableColumn } from "@/components/ui/table";
import { Table } from "@/components/ui/table";
import type { SessionDetail } from "@/lib/api/sessions";
import { inChunks } from "@/lib/arrays";
import { TRIAL_FLAGS } from "@/lib/protocol/flags";
import { languageLabel } from "@/lib/protocol/languages/tags";
import type { Scale } from "@/lib/protocol/scales";
import { describeRating } from "@/lib/protocol/scales";
import { groupOf } from "@/lib/results/assigned-groups";
import { sessionStatus } from "@/lib/results/stored";
import { pageQuery, type StudyPageProps } from "@/lib/server/http/page-query";
import { requireSession } from "@/lib/server/sessions/page-session";

/** Drawing hundreds of rows at once would hold up participants' saves. */
const TRIALS_PER_PAGE = 60;

const querySchema = z.object({ trial: z.coerce.number().int().min(0).default(0) });

type Trial = SessionDetail["trials"][number];

function trialColumns(base: string, scales: Scale[]): TableColumn<Trial>[] {
  return [
    { header: "Trial", numeric: true, cell: ({ index }) => index },
    {
      header: "Shown",
      wraps: true,
      stacked: "line",
      cell: (trial) => (
        <>
          {shownText(trial)} {trial.repeat && <Badge>repeat</Badge>} {trial.easy && <Badge>easy</Badge>}
        </>
      ),
    },
    ...scales.map((scale) => ({
      header: scale.name,
      cell: ({ answer }: Trial) => {
        const rating = answer?.ratings[scale.id];
        return rating === undefined ? <span className="text-muted">–</span> : describeRating(scale, rating);
      },
    })),
    {
      header: "Comment",
      wraps: true,
      cell: ({ answer }) => answer?.comment && <span className="whitespace-pre-line">{answer.comment}</span>,
    },
    {
      header: "Dropped frames",
      numeric: true,
      cell: ({ answer }) =>
        answer && `${answer.playback.droppedFrames} of ${answer.playback.frames + answer.playback.droppedFrames}`,
    },
    {
      header: "Flags",
      stacked: "bare",
      cell: ({ answer }) => <FlagBadges counts={Object.fromEntries((answer?.flags ?? []).map((flag) => [flag, 1]))} />,
    },
    {
      header: "Replay",
      stacked: "bare",
      cell: ({ index, clip }) =>
        clip && (
          <Link href={`${base}/${index}`} prefetch={false} aria-label={`Replay trial ${index}`} className="link">
            Replay
          </Link>
        ),
    },
  ];
}

function TrialPages({ pages, shown }: { pages: Trial[][]; shown: Trial[] }): ReactNode {
  return (
    <nav aria-label="Pages of trials" className="flex flex-wrap gap-2">
      {pages.map((page) => (
        <Link
          key={page[0]?.index}
          href={`?trial=${page[0]?.index}`}
          prefetch={false}
          scroll={false}
          aria-current={page === shown}
          className={buttonClass({ variant: page === shown ? "primary" : "secondary" })}
        >
          {[...new Set([page[0]?.index, page.at(-1)?.index])].join(" to ")}
        </Link>
      ))}
    </nav>
  );
}

export default async function SessionPage({
  params,
  searchParams,
}: StudyPageProps<{ participant: string }>): Promise<ReactNode> {
  const { study, role, session, version } = await requireSession(await params);
  const { trials, ...facts } = session;
  const { participant, stage, device, exclusionReason, paymentReason } = facts;
  const status = sessionStatus(facts);
  const flags = [...new Set(trials.flatMap(({ answer }) => answer?.flags ?? []))];
  const pages = inChunks(trials, TRIALS_PER_PAGE);
  const { trial: wanted } = await pageQuery(querySchema, searchParams);
  const shown = pages[Math.floor(wanted / TRIALS_PER_PAGE)] ?? pages.at(-1) ?? [];
  const title = (
    <>
      <span className="mr-2 font-mono">{participant}</span>
      <SessionBadges status={status} excluded={exclusionReason !== null} />
    </>
  );
  return (
    <>
      <Card title={title} actions={role === "editor" && <SessionActions studyId={study.id} session={facts} />}>
        {stage === "simulated" && (
          <Notice tone="warning">This session is simulated. No person gave its ratings.</Notice>
        )}
        {facts.withdrawnAt && (
          <Notice>
            This participant withdrew. Only what payment needs is shown. The rest stays in the database, unseen, until
            they are erased.
          </Notice>
        )}
        <Facts
          facts={{
            ...(facts.externalId !== null && { "Recruitment id": facts.externalId }),
            Stage: STAGE_LABELS[stage],
            Version: facts.version,
            ...(version.protocol.groups && { Group: groupOf(version, session) ?? "None" }),
            ...(version.protocol.languages && facts.language && { Language: languageLabel(facts.language) }),
            ...(facts.createdAt && { Consented: <LocalTime at={facts.createdAt} /> }),
            Finished: facts.completedAt ? (
              <LocalTime at={facts.completedAt} />
            ) : facts.finished ? (
              "Before withdrawing"
            ) : (
              "No"
            ),
            ...(facts.screenedOut && { "Screened out": SCREEN_OUT_LABELS[facts.screenedOut] }),
            ...(facts.completionCode && { "Completion code": facts.completionCode }),
            ...(status !== "withdrawn" && {
              Device:
                deviceText(device) +
                (device ? `, ${Math.round(device.frameRate)} frames a second, ${device.quality} quality` : ""),
            }),
            Payment: PAYMENT_LABELS[facts.payment] + (paymentReason ? `: ${paymentReason}` : ""),
            ...(exclusionReason !== null && { "Excluded because": exclusionReason }),
          }}
        />
      </Card>
      <SessionAnswers session={session} protocol={version.protocol} />
      {status !== "withdrawn" && status !== "screened-out" && (
        <Card title="Trials" description="In the order planned, and numbered from 0 as in the exports.">
          {pages.length > 1 && <TrialPages pages={pages} shown={shown} />}
          <Table
            stacks
            caption="Trials"
            rows={shown}
            rowKey={({ index }) => index}
            columns={trialColumns(`/admin/studies/${study.id}/sessions/${participant}`, version.protocol.scales)}
          />
          {flags.length > 0 && <Facts facts={Object.fromEntries(flags.map((flag) => [flag, TRIAL_FLAGS[flag]]))} />}
        </Card>
      )}
    </>
  );
}
