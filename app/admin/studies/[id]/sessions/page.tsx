import QueryForm from "next/form";
import Link from "next/link";
import type { ReactNode } from "react";
import { OrderBalanceView } from "@/components/admin/order-balance";
import { QuotaSeatsCard } from "@/components/admin/quota-seats";
import {
  deviceText,
  FlagBadges,
  PAYMENT_LABELS,
  SCREEN_OUT_LABELS,
  SessionBadges,
} from "@/components/admin/session-badges";
import { SessionCountsView } from "@/components/admin/session-counts";
import { STAGE_LABELS } from "@/components/admin/status-badges";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { Button, buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { LocalTime } from "@/components/ui/local-time";
import { Badge, Notice } from "@/components/ui/notice";
import { NO_OLDER, Pager } from "@/components/ui/pager";
import { ProgressBar } from "@/components/ui/progress-bar";
import type { TableColumn } from "@/components/ui/table";
import { Table } from "@/components/ui/table";
import type { SessionRow } from "@/lib/api/sessions";
import { sessionQuerySchema } from "@/lib/api/sessions";
import { apiUrl } from "@/lib/browser/api";
import { quotasOf } from "@/lib/protocol/clearance";
import type { Stage } from "@/lib/protocol/stage";
import { STAGES } from "@/lib/protocol/stage";
import { requireStudy } from "@/lib/server/accounts/page-access";
import type { StudyPageProps } from "@/lib/server/http/page-query";
import { pageQuery } from "@/lib/server/http/page-query";
import { database } from "@/lib/server/runtime";
import { countOrders, countSessions, listSessions } from "@/lib/server/sessions/monitor";
import { countSeats } from "@/lib/server/sessions/quotas";
import { usualStage } from "@/lib/server/studies/example";
import type { Study } from "@/lib/server/studies/study";
import { frozenVersionNumbered, hasExclusionRules } from "@/lib/server/studies/versions";

const REFRESH_SECONDS = 5;

function columnsFor(base: string, shownStage: Stage, hasGroups: boolean): TableColumn<SessionRow>[] {
  return [
    {
      header: "Participant",
      stacked: "line",
      cell: ({ participant, externalId, stage }) => (
        <>
          <Link href={`${base}/${participant}`} prefetch={false} className="link whitespace-nowrap font-mono">
            {participant}
          </Link>{" "}
          {stage !== shownStage && <Badge>{stage}</Badge>}
          <span className="block max-w-56 truncate text-muted text-xs">{externalId}</span>
        </>
      ),
    },
    {
      header: "Status",
      stacked: "bare",
      cell: ({ status, exclusionReason, screenedOut }) => (
        <>
          <SessionBadges status={status} excluded={exclusionReason !== null} />
          {screenedOut && <span className="block text-muted text-xs">{SCREEN_OUT_LABELS[screenedOut]}</span>}
        </>
      ),
    },
    {
      header: "Trials",
      stacked: "bare",
      cell: ({ status, trialsStored, trialsPlanned }) =>
        status !== "withdrawn" &&
        status !== "screened-out" && (
          <div className="w-20 space-y-1 text-xs tabular-nums">
            {`${trialsStored} of ${trialsPlanned}`}
            <ProgressBar label="Trials stored" done={trialsStored} total={trialsPlanned} />
          </div>
        ),
    },
    ...(hasGroups ? [{ header: "Group", wraps: true, cell: ({ group }: SessionRow) => group }] : []),
    { header: "Device", cell: ({ device, status }) => status !== "withdrawn" && deviceText(device) },
    { header: "Frames a second", numeric: true, cell: ({ device }) => device && Math.round(device.frameRate) },
    { header: "Flags", stacked: "bare", cell: ({ flags }) => <FlagBadges counts={flags} /> },
    { header: "Payment", cell: ({ payment }) => PAYMENT_LABELS[payment] },
    { header: "Version", numeric: true, cell: ({ version }) => version },
    { header: "Last heard from", cell: ({ lastSeenAt }) => lastSeenAt && <LocalTime at={lastSeenAt} /> },
  ];
}

function howToGetSessions(study: Study, stage: Stage): string {
  if (study.archivedAt) return "The study is archived.";
  if (study.status === "open" && study.stage === stage) return "Share the link from Recruit.";
  if (stage === "simulated") return "Fill it with simulated raters under Rehearse.";
  return `Open the study ${stage === "live" ? "live" : "as a pilot"} on its Overview page, then share the link from Recruit.`;
}

async function Balance({
  studyId,
  number,
  stage,
}: {
  studyId: string;
  number: number;
  stage: Stage;
}): Promise<ReactNode> {
  const version = await frozenVersionNumbered(studyId, number);
  const groups = await countOrders(version, stage);
  return (
    <Card
      title="Balance"
      description={`Finished sessions (+ those under way) in each order of version ${number}. A place that is given up goes to the next person.`}
    >
      {groups.map((balance) => (
        <OrderBalanceView key={balance.group} {...balance} />
      ))}
    </Card>
  );
}

async function Quotas({ study, number, stage }: { study: Study; number: number; stage: Stage }): Promise<ReactNode> {
  const { protocol } = await frozenVersionNumbered(study.id, number);
  return <QuotaSeatsCard version={number} quotas={await countSeats(database(), study, stage, quotasOf(protocol))} />;
}

export default async function SessionsPage({ params, searchParams }: StudyPageProps): Promise<ReactNode> {
  const access = await requireStudy((await params).id, "viewer");
  const { study, role } = access;
  const query = await pageQuery(sessionQuerySchema, searchParams, { stage: usualStage(study) });
  const { stage, search, before } = query;
  const [{ sessions, next }, counts] = await Promise.all([listSessions(access, query), countSessions(study.id, stage)]);
  const base = `/admin/studies/${study.id}/sessions`;
  const thisQuery = `?${new URLSearchParams({ stage, search })}`;
  const stages = STAGES.map((each) => (
    <Link
      key={each}
      href={`?stage=${each}`}
      prefetch={false}
      aria-current={each === stage}
      className={buttonClass({ variant: each === stage ? "primary" : "secondary" })}
    >
      {STAGE_LABELS[each]}
    </Link>
  ));
  const download = (file: "ids-to-pay.csv" | "payments.csv", label: string, title: string): ReactNode => (
    <a
      href={apiUrl(`GET /studies/{id}/${file}`, { params: { id: study.id }, query: { stage } })}
      title={title}
      className={buttonClass()}
    >
      {label}
    </a>
  );
  return (
    <>
      <AutoRefresh seconds={REFRESH_SECONDS} />
      <Card title={`${STAGE_LABELS[stage]} sessions`} description="This page keeps itself up to date." actions={stages}>
        {stage === "simulated" && (
          <Notice tone="warning">These sessions are simulated. No person gave their ratings.</Notice>
        )}
        <SessionCountsView counts={counts} />
        {(await hasExclusionRules(study.id)) && (
          <p className="text-muted text-sm">
            Exclusion rules can leave out other people too.{" "}
            <Link href={`/admin/studies/${study.id}/results/raters?stage=${stage}`} prefetch={false} className="link">
              See who, and why
            </Link>
          </p>
        )}
      </Card>
      {study.openVersion !== null && <Quotas study={study} number={study.openVersion} stage={stage} />}
      <Card>
        <div className="flex flex-wrap justify-between gap-3">
          <QueryForm action={base} role="search" className="flex w-full max-w-md gap-2">
            <input type="hidden" name="stage" value={stage} />
            <input
              key={search}
              type="search"
              name="search"
              defaultValue={search}
              maxLength={500}
              aria-label="Find a session"
              placeholder={role === "editor" ? "Recruitment id, pseudonym or completion code" : "Pseudonym"}
              className="control"
            />
            <Button type="submit">Find</Button>
          </QueryForm>
          {role === "editor" && (
            <div className="flex flex-wrap gap-2">
              {download(
                "ids-to-pay.csv",
                "Ids to pay",
                "Everyone marked To pay, and everyone who finished and is still undecided",
              )}
              {download("payments.csv", "Payment records", "Every session, with its recruitment id, code and payment")}
            </div>
          )}
        </div>
        {sessions.length > 0 ? (
          <Table
            stacks
            caption="Sessions"
            rows={sessions}
            rowKey={({ participant }) => participant}
            columns={columnsFor(
              base,
              stage,
              sessions.some(({ group }) => group),
            )}
          />
        ) : (
          <p className="wrap-anywhere text-muted text-sm">
            {before !== undefined
              ? NO_OLDER
              : search
                ? `No session, in any stage, matches "${search}". The whole id must be given.`
                : `Nobody has joined this stage. ${howToGetSessions(study, stage)}`}
          </p>
        )}
        <Pager newest={before !== undefined && thisQuery} older={next !== null && `${thisQuery}&before=${next}`} />
      </Card>
      {study.openVersion !== null && <Balance studyId={study.id} number={study.openVersion} stage={stage} />}
    </>
  );
}
