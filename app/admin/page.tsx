import Link from "next/link";
import type { ReactNode } from "react";
import { StatusBadge } from "@/components/admin/status-badges";
import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { LocalTime } from "@/components/ui/local-time";
import { PageHeader } from "@/components/ui/page-header";
import { NO_OLDER, Pager } from "@/components/ui/pager";
import { Table, type TableColumn } from "@/components/ui/table";
import { Welcome } from "@/components/welcome/welcome";
import { studyQuerySchema } from "@/lib/api/studies";
import { isExample } from "@/lib/design/example";
import { requireResearcher } from "@/lib/server/accounts/page-access";
import { pageQuery, type SearchParams } from "@/lib/server/http/page-query";
import { listStudies, type StudyPage, statusOf } from "@/lib/server/studies/describe";
import { findExample } from "@/lib/server/studies/example";
import { isDemo, participantPath } from "@/lib/server/studies/study";

const COLUMNS: TableColumn<StudyPage["studies"][number]>[] = [
  {
    header: "Study",
    wraps: true,
    stacked: "line",
    cell: ({ id, title }) => (
      <Link href={`/admin/studies/${id}`} prefetch={false} className="link font-medium">
        {title}
      </Link>
    ),
  },
  {
    header: "Status",
    stacked: "bare",
    cell: (study) => <StatusBadge status={statusOf(study)} stage={study.stage} isExample={isExample(study)} />,
  },
  {
    header: "Link",
    wraps: true,
    stacked: "bare",
    cell: (study) => <span className="text-muted">{participantPath(study)}</span>,
  },
  { header: "Made", cell: ({ createdAt }) => <LocalTime at={createdAt} /> },
  {
    header: "Finished live sessions",
    numeric: true,
    cell: ({ finishedSessions, recruitment: { targetSessions } }) =>
      `${finishedSessions}${targetSessions ? ` of ${targetSessions}` : ""}`,
  },
];

export default async function StudiesPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const researcher = await requireResearcher();
  const { archived, page } = await pageQuery(studyQuerySchema, searchParams);
  const { studies, hasMore } = await listStudies(researcher, { archived, page });
  const welcome = !archived && page === 1 && <Welcome exampleId={await findExample(researcher, "watching")} />;
  const isNewcomer = welcome !== false && studies.every((study) => isDemo(study) || isExample(study));
  const actions = (
    <>
      <Link href={archived ? "/admin" : "/admin?archived=true"} className={buttonClass({ variant: "quiet" })}>
        {archived ? "Current studies" : "Archived studies"}
      </Link>
      <Link href="/admin/studies/new" className={buttonClass({ variant: "primary" })}>
        New study
      </Link>
    </>
  );
  return (
    <>
      {isNewcomer ? (
        <>
          <PageHeader
            title="Welcome to Ghostlap"
            description="Find out how few packets a remote car needs before people notice."
          />
          {welcome}
        </>
      ) : (
        <PageHeader title={archived ? "Archived studies" : "Studies"} actions={actions} />
      )}
      <Card title={isNewcomer && "Studies"} actions={isNewcomer && actions}>
        {studies.length > 0 ? (
          <Table stacks caption="Studies" rows={studies} rowKey={({ id }) => id} columns={COLUMNS} />
        ) : (
          <p className="text-muted text-sm">
            {page > 1
              ? NO_OLDER
              : archived
                ? "No study has been archived."
                : "You have no studies yet. Make one with New study, or ask an editor to add you to theirs."}
          </p>
        )}
        <Pager
          newest={page > 1 && `?archived=${archived}`}
          older={hasMore && `?archived=${archived}&page=${page + 1}`}
        />
      </Card>
      {!isNewcomer && welcome}
    </>
  );
}
