import type { ReactNode } from "react";
import { CheckboxField } from "@/components/ui/field";
import { InputError } from "@/lib/input-error";
import type { SchemaField } from "./fields";
import { Description, FieldFault, Labelled } from "./labelled";
import { NumberInput, NumberListInput, TypedInput } from "./typed-input";
import { checked } from "./typed-numbers";

interface LeafProps {
  field: SchemaField;
  path: string;
  value: unknown;
  onChange: (value: unknown) => void;
  fault?: string;
  compact?: boolean;
}

/** Whether one control edits it. */
export function isLeaf(field: SchemaField): boolean {
  if (field.type === "list") return field.item.type === "number" || field.item.type === "enum";
  return field.type !== "group" && field.type !== "choice";
}

function readJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError("Enter JSON");
  }
}

function EnumSet({ field, value, onChange, fault, values }: LeafProps & { values: string[] }): ReactNode {
  const chosen = (value ?? []) as string[];
  return (
    <fieldset className="col-span-full space-y-1">
      <legend className="font-medium text-xs">{field.title}</legend>
      <div className="flex flex-wrap gap-x-4 gap-y-1">
        {values.map((name) => (
          <CheckboxField
            key={name}
            label={name}
            checked={chosen.includes(name)}
            onChange={() => onChange(values.filter((other) => chosen.includes(other) !== (other === name)))}
          />
        ))}
      </div>
      <p className="text-muted text-xs">{field.description}</p>
      <FieldFault>{fault}</FieldFault>
    </fieldset>
  );
}

export function LeafControl(props: LeafProps): ReactNode {
  const { field, path, value, onChange, fault, compact } = props;
  const { title, unit, description, schema, none } = field;
  const labels = { title, unit, description, fault, compact };
  const text = {
    value: String(value ?? ""),
    onChange: ({ target }: { target: { value: string } }) =>
      onChange(none && target.value === "" ? none.value : target.value),
  };
  switch (field.type) {
    case "number":
      return (
        <NumberInput
          {...labels}
          path={path}
          schema={none ? schema.nullable() : schema}
          value={(value ?? null) as number | null}
          onChange={(next) => onChange(next ?? none?.value)}
        />
      );
    case "boolean":
      return (
        <div className="col-span-full" title={description}>
          <CheckboxField
            label={title}
            hint={!compact && description && <Description text={description} />}
            checked={value === true}
            onChange={(event) => onChange(event.target.checked)}
          />
          <FieldFault>{fault}</FieldFault>
        </div>
      );
    case "text":
      return <Labelled {...labels} wide control={(control) => <input {...control} {...text} />} />;
    case "enum":
      return (
        <Labelled
          {...labels}
          control={(control) => (
            <select {...control} {...text}>
              {none && <option value="">none</option>}
              {field.values.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          )}
        />
      );
    case "list":
      if (field.item.type === "enum") return <EnumSet {...props} values={field.item.values} />;
      return (
        <NumberListInput
          {...labels}
          path={path}
          schema={schema}
          value={(value ?? []) as number[]}
          onChange={onChange}
        />
      );
    default:
      return (
        <TypedInput
          {...labels}
          path={path}
          wide
          value={value}
          onChange={onChange}
          read={(typed) => (none && typed.trim() === "" ? none.value : checked(schema, readJson(typed)))}
          write={(item) => JSON.stringify(item) ?? ""}
        />
      );
  }
}
