import { type ReactNode, useState } from "react";
import { DataTable } from "@/components/charts/data-table";
import { formatMeasure } from "@/components/recipe/measures";
import { Button } from "@/components/ui/button";
import { SelectField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import type { TableColumn } from "@/components/ui/table";
import { labelled, listSome, NO_ANSWER_WORDS } from "@/lib/analysis/wording";
import { itemAt } from "@/lib/arrays";
import { meanUnit } from "@/lib/replication/measures/measures";
import { leadingMeasures } from "@/lib/replication/scenarios";
import { equivalenceRows, pointRows, type SweepPoint, type SweepResult } from "@/lib/replication/sweep";
import type { Cell } from "@/lib/tables/write-csv";
import type { OutputTable } from "@/lib/tables/write-table";
import { describeSettings, menuLabel, parameterLabel } from "./sweep-of";
import { totalsNote, useDriveFile } from "./use-drive-file";

function asFile([header = [], ...rows]: Cell[][]): OutputTable {
  return { columns: header.map(String), rows };
}

export function EqualErrorTable({ result }: { result: SweepResult }): ReactNode {
  const { equivalence, notRising, points } = result;
  const [wanted, setWanted] = useState({ from: "", to: "" });
  const fromWanted = equivalence.filter(({ from }) => from === wanted.from);
  const offered = fromWanted.length > 0 ? fromWanted : equivalence;
  // Until the user chooses, two replicas are compared, and not one with itself at another second value.
  const table =
    fromWanted.find(({ to }) => to === wanted.to) ?? offered.find(({ from, to }) => from[0] !== to[0]) ?? offered[0];
  // With a second parameter, a family's name ends in that parameter's path and value.
  const inWords = (name: string): string => {
    const point = points.find(
      ({ family, settings: [, second] }) => name === `${family}, ${second?.path} ${second?.value}`,
    );
    return point ? `${point.family}, ${describeSettings(point, 1)}` : name;
  };
  const leftOut =
    notRising.length > 0 && `Left out, as the error does not rise with the level: ${listSome(notRising.map(inWords))}.`;
  if (!table) {
    return (
      <Notice tone="neutral">
        An equivalence table needs two families whose error rises with their level. {leftOut}
      </Notice>
    );
  }
  const levelOf = (name: string): string => {
    // A family's name starts with its replica's letter.
    const { recipe, settings } = points.find(({ family }) => family[0] === name[0]) ?? itemAt(points, 0);
    return parameterLabel(recipe, itemAt(settings, 0).path);
  };
  const select = (side: "from" | "to", label: string, tables: typeof equivalence): ReactNode => (
    <SelectField
      label={label}
      value={table[side]}
      onChange={(event) => setWanted({ from: table.from, to: table.to, [side]: event.target.value })}
    >
      {[...new Set(tables.map((each) => each[side]))].map((name) => (
        <option key={name} value={name}>
          {menuLabel(inWords(name), points)}
        </option>
      ))}
    </SelectField>
  );
  return (
    <DataTable
      name="sweep-equivalence"
      title="Settings of equal error"
      caption={`Equal error need not look equally good: a study tells you that. The file holds every pair. ${leftOut || ""}`}
      controls={
        <div className="grid grid-cols-1 gap-3 sm:grid-cols-2">
          {select("from", "From", equivalence)}
          {select(
            "to",
            "To",
            equivalence.filter(({ from }) => from === table.from),
          )}
        </div>
      }
      rows={table.rows}
      columns={[
        { header: `From: ${levelOf(table.from)}`, numeric: true, cell: ({ level }) => level },
        { header: "Fitted mean error (m)", numeric: true, cell: ({ rating }) => formatMeasure(rating) },
        {
          header: `To: ${levelOf(table.to)}`,
          numeric: true,
          cell: ({ equivalent, reason }) =>
            reason ? <span className="text-muted">{NO_ANSWER_WORDS[reason]}</span> : formatMeasure(equivalent),
        },
      ]}
      file={asFile(equivalenceRows(result))}
    />
  );
}

interface PointsProps {
  result: SweepResult;
  /** Null once the settings have moved on from these points. */
  onWatch: ((point: SweepPoint) => void) | null;
  onAdd: () => void;
}

export function PointsTable({ result, onWatch, onAdd }: PointsProps): ReactNode {
  const { points } = result;
  const { cars } = useDriveFile(itemAt(points, 0).recipe);
  const capped = points.find(
    ({ recipe, measures }) => !recipe.scenario && Number(measures.packetsPerSecond) >= cars * recipe.stepHz,
  );
  const hasFront = points.some(({ pareto }) => pareto);
  const columns: TableColumn<SweepPoint>[] = [
    {
      header: "Point",
      cell: (point) => (
        <div className="flex gap-2">
          <span className="font-semibold" title={point.family}>
            {point.family.charAt(0)}
          </span>{" "}
          <span className="whitespace-pre">{describeSettings(point).replace(", ", ",\n")}</span>
        </div>
      ),
    },
    ...leadingMeasures(points).map(({ key, label, unit }) => ({
      header: labelled(label, meanUnit(unit)),
      numeric: true,
      cell: ({ measures }: SweepPoint) => formatMeasure(measures[key]),
    })),
    ...(hasFront ? [{ header: "Front", cell: ({ pareto }: SweepPoint) => (pareto ? "yes" : "") }] : []),
    {
      header: "Clip",
      cell: (point) => (
        <Button variant="quiet" size="small" className="-my-1" disabled={!onWatch} onClick={() => onWatch?.(point)}>
          Watch
        </Button>
      ),
    },
  ];
  return (
    <DataTable
      name="sweep-points"
      title="Every point"
      caption={`${hasFront ? "The Pareto front here is of mean error against bandwidth. " : ""}The file holds every measure.${totalsNote(cars)}`}
      controls={
        <>
          {capped && (
            <Notice tone="warning">
              Some points send at every step, and nothing can send faster than the step rate of {capped.recipe.stepHz}{" "}
              Hz. You can raise it under Drive → More.
            </Notice>
          )}
          <Button onClick={onAdd}>Add points to a study</Button>
        </>
      }
      rows={points}
      columns={columns}
      file={asFile(pointRows(result))}
    />
  );
}
