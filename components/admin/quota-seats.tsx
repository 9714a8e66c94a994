import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Badge } from "@/components/ui/notice";
import { Table, type TableColumn } from "@/components/ui/table";
import type { QuotaSeats } from "@/lib/protocol/clearance";

const COLUMNS: TableColumn<QuotaSeats>[] = [
  { header: "Question", wraps: true, stacked: "line", cell: ({ label }) => label },
  { header: "Answer", wraps: true, stacked: "line", cell: ({ answer }) => answer },
  { header: "Seats", numeric: true, cell: ({ seats }) => seats },
  { header: "Finished", numeric: true, cell: ({ finished }) => finished },
  { header: "Under way", numeric: true, cell: ({ underWay }) => underWay },
  {
    header: "Free",
    numeric: true,
    cell: ({ seats, finished, underWay }) =>
      seats > finished + underWay ? seats - finished - underWay : <Badge tone="warning">full</Badge>,
  },
];

export function QuotaSeatsCard({ quotas, version }: { quotas: QuotaSeats[]; version: number }): ReactNode {
  if (quotas.length === 0) return null;
  return (
    <Card
      title="Quotas"
      description={`The quotas of version ${version}, and this stage's sessions of every version. A seat that is given up goes to the next person with that answer.`}
    >
      <Table
        stacks
        caption="Quotas"
        rows={quotas}
        rowKey={({ question, answer }) => `${question} ${answer}`}
        columns={COLUMNS}
      />
    </Card>
  );
}
