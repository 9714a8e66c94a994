import type { ComponentProps, ReactNode } from "react";
import { useState } from "react";
import type { z } from "zod";
import type { Labels } from "@/components/forms/labelled";
import { FieldFault, Labelled } from "@/components/forms/labelled";
import { NumberInput } from "@/components/forms/typed-input";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { remarksUnder } from "@/lib/design/problems";
import { settingAt, withSetting } from "@/lib/setting-paths";
import { useDesign } from "./design-context";
import { describePlace } from "./places";

export const FIELD_GRID = "grid items-start gap-x-4 gap-y-3 sm:grid-cols-3";

/** Viewers can see what is inside, but not change it. */
export function Editable({
  className = "space-y-4",
  children,
}: {
  className?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <fieldset disabled={useDesign().readOnly} className={`min-w-0 ${className}`}>
      {children}
    </fieldset>
  );
}

export function EditCard({ children, ...card }: ComponentProps<typeof Card>): ReactNode {
  return (
    <Card {...card}>
      <Editable>{children}</Editable>
    </Card>
  );
}

/** Viewers do not see it. */
export function EditButton(props: ComponentProps<typeof Button>): ReactNode {
  return useDesign().readOnly ? null : <Button size="small" {...props} />;
}

/** The problems of exactly one place or, with `within`, of all that it holds. */
export function Problems({ at, within = false }: { at: string; within?: boolean }): ReactNode {
  const { draft, problems } = useDesign();
  const found = remarksUnder(problems, at).filter(({ path }) => within || path === at);
  const inside = (path: string): string => describePlace(draft, path).slice(describePlace(draft, at).length + 3);
  return found
    .slice(0, 3)
    .map(({ path, message }) => (
      <FieldFault key={path + message}>{path === at ? message : `${inside(path)}: ${message}`}</FieldFault>
    ));
}

export function useSetting<Value>(at: string): { value: Value; onChange: (value: Value) => void; fault?: string } {
  const { draft, edit, problems } = useDesign();
  return {
    value: settingAt(draft, at) as Value,
    onChange: (value) => edit(withSetting(draft, at, value)),
    fault: remarksUnder(problems, at)[0]?.message,
  };
}

type SettingProps = Labels & { at: string };

export function NumberSetting({ at, ...rest }: SettingProps & { schema: z.ZodType }): ReactNode {
  return <NumberInput {...rest} path={at} {...useSetting<number | null>(at)} />;
}

export function TextSetting({ at, rows, ...labels }: SettingProps & { rows?: number }): ReactNode {
  const { value, onChange, fault } = useSetting<string>(at);
  const Control = rows ? "textarea" : "input";
  return (
    <Labelled
      {...labels}
      fault={fault}
      control={(control) => (
        <Control {...control} rows={rows} value={value} onChange={(event) => onChange(event.target.value)} />
      )}
    />
  );
}

/** A list of short texts, one to a line. Blank lines are shown, but are not part of it. */
export function LinesSetting({ at, ...labels }: SettingProps): ReactNode {
  const { value, onChange, fault } = useSetting<string[]>(at);
  const [typed, setTyped] = useState("");
  const linesOf = (text: string): string[] => text.split("\n").flatMap((line) => line.trim() || []);
  const text = linesOf(typed).join("\n") === value.join("\n") ? typed : value.join("\n");
  const type = (next: string): void => {
    setTyped(next);
    onChange(linesOf(next));
  };
  return (
    <Labelled
      {...labels}
      fault={fault}
      control={(control) => (
        <textarea
          {...control}
          rows={Math.max(2, text.split("\n").length)}
          value={text}
          onChange={(event) => type(event.target.value)}
        />
      )}
    />
  );
}

interface ChoiceProps<Value> extends Labels {
  /** Each value's label. */
  options: Partial<Record<Value & string, string>>;
  value: Value;
  onChange: (value: Value) => void;
}

export function Choice<Value extends string>({ options, value, onChange, ...labels }: ChoiceProps<Value>): ReactNode {
  return (
    <Labelled
      {...labels}
      control={(control) => (
        <select {...control} value={value} onChange={(event) => onChange(event.target.value as Value)}>
          {Object.entries(options).map(([key, label]) => (
            <option key={key} value={key}>
              {String(label)}
            </option>
          ))}
        </select>
      )}
    />
  );
}
