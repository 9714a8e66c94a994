import { type ReactNode, useState } from "react";
import { DataTable } from "@/components/charts/data-table";
import { SelectField } from "@/components/ui/field";
import type { TableColumn } from "@/components/ui/table";
import { itemAt } from "@/lib/arrays";
import {
  expectedText,
  neededText,
  percentText,
  type Report,
  type ReportGroup,
  wantedText,
  widthText,
} from "@/lib/rehearsal/report";

type Answer = ReportGroup["answers"][number];

const USUAL_SIZE = 24;
const FILE_COLUMNS = [
  "answer",
  "expected",
  "participants",
  "halfWidth",
  "unit",
  "outside",
  "open",
  "wanted",
  "neededForHalf",
  "neededForFourInFive",
];

export function AnswerTable({ report, group }: { report: Report; group: ReportGroup }): ReactNode {
  const { kind, title, unit, wanted, answers } = group;
  const [size, setSize] = useState(USUAL_SIZE);
  const index = report.sizes.findLastIndex((each) => each <= size);
  const at = (answer: Answer) => itemAt(answer.sizes, index);
  const isLevel = kind !== "score";
  const rangeColumns: TableColumn<Answer>[] = [
    { header: "Outside the range", numeric: true, cell: (answer) => percentText(at(answer).outside) },
    { header: "Interval open", numeric: true, cell: (answer) => percentText(at(answer).open) },
  ];
  const columns: TableColumn<Answer>[] = [
    {
      header: { equivalent: "Level and target family", threshold: "Family", score: "Condition" }[kind],
      cell: ({ name }) => name,
    },
    { header: "Expected", numeric: true, cell: expectedText },
    { header: `Half-width (${unit})`, numeric: true, cell: (answer) => widthText(at(answer).median, unit) },
    ...(isLevel ? rangeColumns : []),
    {
      header: `Needed for ${wantedText(group)}`,
      numeric: true,
      cell: ({ needed }) => neededText(needed, "half", report),
    },
  ];
  const rows = answers.flatMap(({ name, expected, sizes, needed }) =>
    sizes.map(({ participants, median, outside, open }) => [
      name,
      expected,
      participants,
      median,
      unit,
      outside,
      open,
      wanted,
      needed?.half ?? null,
      needed?.fourInFive ?? null,
    ]),
  );
  const rangeCaption =
    " “Outside the range” is the share of studies with no estimate, because the level falls beyond those tested; “open” is the share whose interval lacks an end. Near the end of a family, another level helps more than more people do.";
  return (
    <DataTable
      name={`rehearsal-${kind}`}
      title={`${title}, one by one`}
      controls={
        <div className="max-w-40">
          <SelectField
            label="Participants"
            value={report.sizes[index]}
            onChange={(event) => setSize(Number(event.target.value))}
          >
            {report.sizes.map((each) => (
              <option key={each}>{each}</option>
            ))}
          </SelectField>
        </div>
      }
      columns={columns}
      rows={answers}
      file={{ columns: FILE_COLUMNS, rows }}
      caption={`The number needed gives an even chance.${isLevel ? rangeCaption : ""}`}
    />
  );
}
