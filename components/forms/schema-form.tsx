"use client";

import { type ReactNode, useMemo } from "react";
import type { z } from "zod";
import { AssetPicker } from "@/components/library/asset-picker";
import { Button } from "@/components/ui/button";
import { CheckboxField } from "@/components/ui/field";
import type { UploadKind } from "@/lib/replication/traces/library/uploads";
import {
  asValues,
  fieldOf,
  fieldsIn,
  joinPath,
  optionName,
  optionOf,
  type SchemaField,
  startingValue,
  switchOption,
  withValues,
} from "./fields";
import { Description, FieldFault } from "./labelled";
import { isLeaf, LeafControl } from "./leaf-control";
import { faultText } from "./typed-numbers";

/** Paths are dotted, as `network.loss` is. */
interface FormLayout {
  /** Whether to leave a field out. Its value is kept. */
  hidden?: (path: string) => boolean;
  /** Whether to put a field under "More". */
  folded?: (path: string) => boolean;
  /** Shows a field's description only while it has the focus. */
  compact?: boolean;
}

interface NodeProps<Of extends SchemaField = SchemaField> {
  field: Of;
  path: string;
  value: unknown;
  onChange: (value: unknown) => void;
  form: FormLayout & { faults: Map<string, string> };
}

const GRID = "grid grid-cols-[repeat(auto-fill,minmax(8.5rem,1fr))] gap-x-3 gap-y-2.5";

function Members({ field, path, value, onChange, form }: NodeProps): ReactNode {
  const all = [...fieldsIn(field, value)].map(([key, inner]) => {
    const item = asValues(value)[key];
    return { key, field: inner, path: joinPath(path, key), value: item === undefined ? inner.byDefault : item };
  });
  const members = all.filter((member) => member.field.type !== "constant" && !form.hidden?.(member.path));
  const withDefaults = Object.fromEntries(all.map((member) => [member.key, member.value]));
  const merge = (changes: object): void => onChange(withValues(value, changes));
  const show = ({ key, ...member }: (typeof members)[number]): ReactNode =>
    key === "asset" ? (
      <div key={key} className="col-span-full">
        <AssetPicker kind={member.field.meta.upload as UploadKind} part={withDefaults} onChange={merge} />
      </div>
    ) : (
      <Node key={key} {...member} form={form} onChange={(next) => merge({ [key]: next })} />
    );
  const folded = members.filter((member) => form.folded?.(member.path));
  const changed = folded.filter((member) => JSON.stringify(member.value) !== JSON.stringify(member.field.byDefault));
  return (
    <>
      {members.filter((member) => !folded.includes(member)).map(show)}
      {folded.length > 0 && (
        <details
          className="col-span-full border-line [fieldset+&]:border-t [fieldset+&]:pt-2.5"
          open={folded.some((member) => form.faults.has(member.path)) || undefined}
        >
          <summary className="truncate text-muted text-xs hover:text-ink">
            {changed.length > 0 && <span className="font-medium text-accent">{changed.length} changed · </span>}
            More: {folded.map((member) => member.field.title.toLowerCase()).join(", ")}
          </summary>
          <div className={`mt-2.5 ${GRID}`}>{folded.map(show)}</div>
        </details>
      )}
    </>
  );
}

function OptionSelect({ field, value, onChange }: NodeProps<SchemaField<"choice">>): ReactNode {
  const chosen = value ? optionOf(field, value) : undefined;
  const choose = (name: string): void => {
    const option = field.options.find((candidate) => optionName(candidate) === name);
    onChange(option ? switchOption(field, value, option) : field.none?.value);
  };
  return (
    <select
      aria-label={field.title || "Kind"}
      className="control max-w-52 py-1"
      value={chosen ? optionName(chosen) : ""}
      onChange={(event) => choose(event.target.value)}
    >
      {(field.none || !chosen) && <option value="">none</option>}
      {field.options.map((option) => (
        <option key={optionName(option)}>{optionName(option)}</option>
      ))}
    </select>
  );
}

function Items({ field, path, value, onChange, form }: NodeProps<SchemaField<"list">>): ReactNode {
  const items = (value ?? []) as unknown[];
  return (
    <>
      {items.map((item, index) => (
        <div key={index} className="col-span-full flex items-start gap-2 rounded-md border border-line p-2.5">
          <div className={`min-w-0 flex-1 ${GRID}`}>
            <Node
              field={{ ...field.item, title: `${field.title} ${index + 1}` }}
              path={joinPath(path, index)}
              value={item}
              onChange={(next) => onChange(items.with(index, next))}
              form={form}
            />
          </div>
          <Button
            variant="quiet"
            size="small"
            aria-label={`Remove ${field.title} ${index + 1}`}
            onClick={() => onChange(items.toSpliced(index, 1))}
          >
            Remove
          </Button>
        </div>
      ))}
      <div className="col-span-full">
        <Button
          size="small"
          aria-label={`Add to ${field.title}`}
          disabled={items.length >= field.most}
          onClick={() => onChange([...items, startingValue(field.item)])}
        >
          Add
        </Button>
      </div>
    </>
  );
}

function Node(props: NodeProps): ReactNode {
  const { field, path, value, onChange, form } = props;
  const fault = form.faults.get(path);
  if (isLeaf(field)) return <LeafControl {...props} fault={fault} compact={form.compact} />;
  const present = value !== undefined && value !== null;
  const option = field.type === "choice" && present ? optionOf(field, value) : undefined;
  const description = option?.description || (path && !form.compact ? field.description : "");
  return (
    <fieldset
      aria-label={field.title ? `${field.title} settings` : undefined}
      className={`col-span-full min-w-0 ${GRID} ${path && "border-line not-first:mt-1 not-first:border-t not-first:pt-3"}`}
    >
      {(path || field.type === "choice") && (
        <div className="col-span-full flex items-center justify-between gap-3 font-semibold text-sm *:font-normal">
          {field.title}
          {field.type === "choice" && <OptionSelect {...props} field={field} />}
          {field.type !== "choice" && field.none && (
            <CheckboxField
              label="Use"
              aria-label={`Use ${field.title}`}
              checked={present}
              onChange={() => onChange(present ? field.none?.value : startingValue(field))}
            />
          )}
        </div>
      )}
      {description && (
        <p className="col-span-full -mt-1 text-muted text-xs">
          <Description text={description} />
        </p>
      )}
      {present && (field.type === "list" ? <Items {...props} field={field} /> : <Members {...props} />)}
      <FieldFault>{fault}</FieldFault>
    </fieldset>
  );
}

export interface SchemaFormProps<Value> extends FormLayout {
  /** Keep it stable between renders. */
  schema: z.ZodType;
  /** Defaults may be left out. */
  value: Value;
  /** Numbers are always within their own bounds, but the whole can be incomplete: parse it before use. */
  onChange: (value: Value) => void;
}

/** A form made from a schema's declarations, with each fault beside its field. */
export function SchemaForm<Value>({ schema, value, onChange, ...layout }: SchemaFormProps<Value>): ReactNode {
  const field = useMemo(() => fieldOf(schema), [schema]);
  const issues = schema.safeParse(value).error?.issues ?? [];
  const faults = new Map(issues.toReversed().map((issue) => [issue.path.join("."), faultText(issue)]));
  const change = (next: unknown): void => onChange(next as Value);
  return <Node field={field} path="" value={value} onChange={change} form={{ ...layout, faults }} />;
}
