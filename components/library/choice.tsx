import type { ReactNode } from "react";
import { Labelled } from "@/components/forms/labelled";

interface ChoiceProps {
  title: string;
  value: string | undefined;
  /** What leaving it unchosen comes to. */
  automatic: string;
  options: readonly (readonly [value: string, label: string])[];
  onChange: (value: string | undefined) => void;
  wide?: boolean;
}

export function Choice({ title, value, automatic, options, onChange, wide }: ChoiceProps): ReactNode {
  // The file may have changed since the choice was made.
  const lost = value === undefined || options.some(([option]) => option === value) ? [] : [[value, value] as const];
  return (
    <Labelled
      title={title}
      unit=""
      description=""
      wide={wide}
      control={(control) => (
        <select {...control} value={value ?? ""} onChange={({ target }) => onChange(target.value || undefined)}>
          <option value="">{automatic}</option>
          {[...lost, ...options].map(([option, label]) => (
            <option key={option} value={option}>
              {label}
            </option>
          ))}
        </select>
      )}
    />
  );
}
