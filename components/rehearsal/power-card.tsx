import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Badge } from "@/components/ui/notice";
import { Table, type TableColumn } from "@/components/ui/table";
import { itemAt } from "@/lib/arrays";
import { type PowerAnswer, type PowerReport, powerText } from "@/lib/rehearsal/power";

export function PowerCard({ report: { basis, answers } }: { report: PowerReport }): ReactNode {
  const columns: TableColumn<PowerAnswer>[] = [
    { header: "Power, with this many participants", cell: ({ title }) => title },
    ...(answers[0]?.sizes ?? []).map(({ participants }, index) => ({
      header: String(participants),
      numeric: true,
      cell: ({ sizes }: PowerAnswer) => powerText(itemAt(sizes, index).power),
    })),
  ];
  return (
    <Card title="Power" description={basis} actions={<Badge tone="warning">Simulated</Badge>}>
      {answers.map(({ test, sentence }) => (
        <p key={test} className="text-sm">
          {sentence}
        </p>
      ))}
      {answers.length > 0 && <Table caption="Power" columns={columns} rows={answers} rowKey={({ test }) => test} />}
    </Card>
  );
}
