"use client";

import { type ComponentProps, createContext, type ReactNode, use, useId } from "react";

interface Labelled {
  label: ReactNode;
  hint?: ReactNode;
}

/** The names of the fields that a form's last submission was refused for. */
export const RefusedFields = createContext<readonly string[]>([]);

type ControlIds = { id: string; "aria-describedby": string | undefined; "aria-invalid": true | undefined };

interface FieldProps extends Labelled {
  name: string | undefined;
  control: (ids: ControlIds) => ReactNode;
}

function Field({ label, hint, name, control }: FieldProps): ReactNode {
  const isRefused = use(RefusedFields).some((refused) => refused === name);
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div className="min-w-0 space-y-1">
      <label htmlFor={id} className="block font-medium text-sm">
        {label}
      </label>
      {control({ id, "aria-describedby": hintId, "aria-invalid": isRefused || undefined })}
      {hint && (
        <p id={hintId} className="text-muted text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}

export function InputField({ label, hint, ...rest }: Labelled & ComponentProps<"input">): ReactNode {
  return (
    <Field
      label={label}
      hint={hint}
      name={rest.name}
      control={(ids) => <input className="control" {...ids} {...rest} />}
    />
  );
}

export function TextAreaField({ label, hint, ...rest }: Labelled & ComponentProps<"textarea">): ReactNode {
  return (
    <Field
      label={label}
      hint={hint}
      name={rest.name}
      control={(ids) => <textarea className="control" {...ids} {...rest} />}
    />
  );
}

export function SelectField({ label, hint, ...rest }: Labelled & ComponentProps<"select">): ReactNode {
  return (
    <Field
      label={label}
      hint={hint}
      name={rest.name}
      control={(ids) => <select className="control" {...ids} {...rest} />}
    />
  );
}

export function CheckboxField({ label, hint, ...rest }: Labelled & ComponentProps<"input">): ReactNode {
  return (
    <label className="flex items-start gap-2 text-sm">
      <input type="checkbox" className="mt-0.5 size-4 shrink-0" {...rest} />
      <span className="min-w-0">
        {label}
        {hint && <span className="block text-muted text-xs">{hint}</span>}
      </span>
    </label>
  );
}
