"use client";

import type { ReactNode } from "react";
import { columnControl, unitControl } from "@/lib/replication/traces/library/flags";
import type { Inspection } from "@/lib/replication/traces/library/inspect";
import { AXES } from "@/lib/replication/traces/reading/axes";
import {
  type ColumnRole,
  dimensionOf,
  LOG_ROLES,
  TRACE_ROLES,
  titleOf,
} from "@/lib/replication/traces/reading/columns";
import { DIMENSIONS, type Dimension, UNITS } from "@/lib/replication/traces/reading/units";
import type { TableSettings } from "@/lib/replication/traces/settings";
import { DECIMAL_MARKS } from "@/lib/tables/numbers";
import { Choice } from "./choice";

interface ColumnMappingProps {
  inspection: Inspection;
  /** The refusal and the warnings. A control that they name is always shown. */
  advice: string;
  value: Partial<TableSettings>;
  onChange: (changes: Partial<TableSettings>) => void;
}

const plain = (values: readonly string[]) => values.map((value) => [value, value] as const);

/** Each choice starts at what was found in the file. */
export function DriveColumnsForm({
  inspection: { kind, header, meanings, axes, summary },
  advice,
  value,
  onChange,
}: ColumnMappingProps): ReactNode {
  const roles: readonly ColumnRole[] = kind === "log" ? LOG_ROLES : TRACE_ROLES;
  const columns = header.map((cell, index) =>
    cell && header.indexOf(cell) === header.lastIndexOf(cell)
      ? ([cell, cell] as const)
      : ([`${index + 1}`, cell ? `${cell} (column ${index + 1})` : `Column ${index + 1}`] as const),
  );
  const found = (what: string | undefined): string => (what ? `${what} (auto)` : summary ? "Not used" : "Automatic");
  // Where y is up, the second axis on the ground is z.
  const headerOf = (role: ColumnRole) =>
    summary?.columns[role] ??
    summary?.columns[role.replace(/^y$/, "z").replace(/Y$/, "Z")] ??
    header.find((_, column) => meanings[column]?.startsWith(`${titleOf(role)},`));
  const unitOf = (dimension: string) =>
    Object.entries(summary?.units ?? {}).find(([role]) => dimensionOf(role as ColumnRole) === dimension)?.[1];
  const matters = (dimension: Dimension): boolean =>
    value.units?.[dimension] !== undefined ||
    advice.includes(unitControl(dimension)) ||
    (summary ? unitOf(dimension) !== undefined : roles.some((role) => dimensionOf(role) === dimension));
  return (
    <div className="grid grid-cols-2 gap-x-3 gap-y-2 sm:grid-cols-3">
      {roles.map((role) => (
        <Choice
          key={role}
          title={columnControl(role)}
          value={value.columns?.[role]}
          automatic={found(headerOf(role))}
          options={columns}
          onChange={(column) => onChange({ columns: { ...value.columns, [role]: column } })}
        />
      ))}
      <Choice
        title="Axes"
        wide
        value={value.axes}
        automatic={
          axes && !value.axes
            ? `${AXES[axes].label} (as the file says)`
            : summary && !value.axes
              ? "As on a map (assumed)"
              : "Automatic"
        }
        options={Object.entries(AXES).map(([name, { label }]) => [name, label])}
        onChange={(axes) => onChange({ axes: axes as TableSettings["axes"] })}
      />
      {DIMENSIONS.filter(matters).map((dimension) => (
        <Choice
          key={dimension}
          title={unitControl(dimension)}
          value={value.units?.[dimension]}
          automatic={found(unitOf(dimension))}
          options={plain(Object.keys(UNITS[dimension]))}
          onChange={(unit) => onChange({ units: { ...value.units, [dimension]: unit } })}
        />
      ))}
      <Choice
        title="Decimal mark"
        value={value.decimal}
        automatic="Automatic"
        options={plain(DECIMAL_MARKS)}
        onChange={(decimal) => onChange({ decimal: decimal as TableSettings["decimal"] })}
      />
    </div>
  );
}
