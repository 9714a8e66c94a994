"use client";

import type { ReactNode } from "react";
import { Labelled } from "@/components/forms/labelled";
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

interface ChoiceProps {
  title: string;
  value: string | undefined;
  /** What leaving it unchosen comes to. */
  automatic: string;
  options: readonly (readonly [value: string, label: string])[];
  onChange: (value: string | undefined) => void;
  wide?: boolean;
}

function Choice({ title, value, automatic, options, onChange, wide }: ChoiceProps): ReactNode {
  return (
    <Labelled
      title={title.replace(/^./, (first) => first.toUpperCase())}
      unit=""
      description=""
      wide={wide}
      control={(control) => (
        <select {...control} value={value ?? ""} onChange={({ target }) => onChange(target.value || undefined)}>
          <option value="">{automatic}</option>
          {options.map(([option, label]) => (
            <option key={option} value={option}>
              {label}
            </option>
          ))}
        </select>
      )}
    />
  );
}

interface ColumnMappingProps {
  inspection: Inspection;
  value: Partial<TableSettings>;
  onChange: (changes: Partial<TableSettings>) => void;
}

const plain = (values: readonly string[]) => values.map((value) => [value, value] as const);

/** Each choice starts at what was found in the file. */
export function DriveColumnsForm({
  inspection: { kind, header, summary },
  value,
  onChange,
}: ColumnMappingProps): ReactNode {
  const roles: readonly ColumnRole[] = kind === "log" ? LOG_ROLES : TRACE_ROLES;
  const columns = header.map((cell, index) =>
    cell && header.indexOf(cell) === header.lastIndexOf(cell)
      ? ([cell, cell] as const)
      : ([`${index + 1}`, `${cell} (column ${index + 1})`] as const),
  );
  const found = (what: string | undefined): string => (what ? `${what} (auto)` : summary ? "Not used" : "Automatic");
  // Where y is up, the second axis on the ground is z.
  const headerOf = (role: ColumnRole) =>
    summary?.columns[role] ?? summary?.columns[role.replace(/^y$/, "z").replace(/Y$/, "Z")];
  const unitOf = (dimension: string) =>
    Object.entries(summary?.units ?? {}).find(([role]) => dimensionOf(role as ColumnRole) === dimension)?.[1];
  const matters = (dimension: Dimension): boolean =>
    summary ? unitOf(dimension) !== undefined : roles.some((role) => dimensionOf(role) === dimension);
  return (
    <div className="grid grid-cols-2 gap-x-3 gap-y-2">
      {roles.map((role) => (
        <Choice
          key={role}
          title={titleOf(role)}
          wide={role === "time" && kind === "trace"}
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
        automatic={summary ? "As on a map (assumed)" : "Automatic"}
        options={Object.entries(AXES).map(([name, { label }]) => [name, label])}
        onChange={(axes) => onChange({ axes: axes as TableSettings["axes"] })}
      />
      {DIMENSIONS.filter(matters).map((dimension) => (
        <Choice
          key={dimension}
          title={`${dimension} unit`}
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
