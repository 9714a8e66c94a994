import Link from "next/link";
import { type ReactNode, useState } from "react";
import { ShownStage } from "@/components/charts/marking";
import { Card } from "@/components/ui/card";
import { SelectField } from "@/components/ui/field";
import { Badge } from "@/components/ui/notice";
import { Table, type TableColumn } from "@/components/ui/table";
import { methodOf } from "@/lib/methods";
import type { AnswerKind } from "@/lib/rehearsal/estimates";
import { basisText, neededText, type Report, type ReportGroup, wantedText } from "@/lib/rehearsal/report";
import type { Suggestion } from "@/lib/rehearsal/suggest";
import { costText } from "@/lib/rehearsal/track-cost";
import { AnswerTable } from "./answer-table";
import { WidthFigure } from "./width-figure";

const SUGGESTION_COLUMNS: TableColumn<Suggestion>[] = [
  { header: "Family", cell: ({ family }) => family },
  { header: "Level", numeric: true, cell: ({ level }) => level },
  { header: "Why", cell: ({ reason }) => reason },
];

function NeededTable({ report }: { report: Report }): ReactNode {
  const columns: TableColumn<ReportGroup>[] = [
    { header: "For the median of", cell: ({ title }) => title },
    { header: "To be within", cell: wantedText },
    {
      header: "Answers in range",
      numeric: true,
      cell: ({ answers }) => `${answers.filter(({ needed }) => needed).length} of ${answers.length}`,
    },
    { header: "An even chance", numeric: true, cell: ({ needed }) => neededText(needed, "half", report) },
    {
      header: "Four chances in five",
      numeric: true,
      cell: ({ needed }) => <strong>{neededText(needed, "fourInFive", report)}</strong>,
    },
  ];
  return <Table caption="Participants needed" columns={columns} rows={report.groups} rowKey={({ kind }) => kind} />;
}

function Suggestions({ studyId, suggestions }: { studyId: string; suggestions: Suggestion[] }): ReactNode {
  if (suggestions.length === 0) {
    return <Card title="Levels to add" description="The pilot's curves suggest none." />;
  }
  const design = (
    <Link className="text-accent underline" href={`/admin/studies/${studyId}/design`}>
      design
    </Link>
  );
  return (
    <Card title="Levels to add" description={<>Add them to the {design}, then rehearse again to see what they gain.</>}>
      <Table caption="Levels to add" columns={SUGGESTION_COLUMNS} rows={suggestions} rowKey={(_, index) => index} />
    </Card>
  );
}

export function ReportView({ studyId, report }: { studyId: string; report: Report }): ReactNode {
  const [kind, setKind] = useState<AnswerKind>();
  const { groups, notes, pilot, suggestions } = report;
  const group = groups.find((each) => each.kind === kind) ?? groups.find(({ needed }) => needed) ?? groups[0];
  return (
    <ShownStage value="simulated">
      <Card
        title="Participants needed"
        description={basisText(report)}
        actions={<Badge tone="warning">Simulated</Badge>}
      >
        {group && <NeededTable report={report} />}
        <ul className="list-disc space-y-1 pl-5 text-muted text-sm">
          <li>
            These are numbers to recruit, so they include anybody whom the exclusion rules will leave out. A
            pre-registration asks for the number that is left. Neither has to be a whole set of balanced orders.
          </li>
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      </Card>
      {report.cost && <Card title="Against fixed levels" description={costText(report.cost)} />}
      {pilot && !report.cost && methodOf(report).analysis.levels && (
        <Suggestions studyId={studyId} suggestions={suggestions} />
      )}
      {group && groups.length > 1 && (
        <div className="max-w-72">
          <SelectField
            label="In detail"
            value={group.kind}
            onChange={(event) => setKind(event.target.value as AnswerKind)}
          >
            {groups.map((each) => (
              <option key={each.kind} value={each.kind}>
                {each.title}
              </option>
            ))}
          </SelectField>
        </div>
      )}
      {group && <WidthFigure report={report} group={group} />}
      {group && <AnswerTable report={report} group={group} />}
    </ShownStage>
  );
}
