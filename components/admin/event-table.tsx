import type { ReactNode } from "react";
import { LocalTime } from "@/components/ui/local-time";
import { Pager } from "@/components/ui/pager";
import { Table, type TableColumn } from "@/components/ui/table";

interface AuditRow {
  id: number;
  at: Date;
  actor: string;
  description: string;
  deletedStudy: string | null;
  study: { title: string } | null;
}

interface EventTableProps {
  events: AuditRow[];
  next: number | null;
  isFirstPage: boolean;
  withStudy?: boolean;
}

export function EventTable({ events, next, isFirstPage, withStudy = false }: EventTableProps): ReactNode {
  if (events.length === 0) return <p className="text-muted text-sm">Changes and exports will be listed here.</p>;
  const columns: TableColumn<AuditRow>[] = [
    {
      header: "When",
      stacked: "bare",
      cell: ({ at }) => (
        <span className="text-muted">
          <LocalTime at={at} />
        </span>
      ),
    },
    { header: "Who", wraps: true, stacked: "bare", cell: ({ actor }) => <span className="text-muted">{actor}</span> },
    { header: "What happened", wraps: true, stacked: "line", cell: ({ description }) => description },
  ];
  if (withStudy)
    columns.push({
      header: "Study",
      wraps: true,
      cell: ({ study, deletedStudy }) => (deletedStudy === null ? study?.title : `${deletedStudy} (deleted)`),
    });
  return (
    <>
      <Table stacks caption="Audit log" rows={events} rowKey={({ id }) => id} columns={columns} />
      <Pager newest={!isFirstPage && "?"} older={next !== null && `?before=${next}`} />
    </>
  );
}
