import { type ReactNode, useId } from "react";

export interface Labels {
  title: string;
  unit?: string;
  description?: string;
  fault?: string;
  /** Shows the description only while the control has the focus. */
  compact?: boolean;
  /** Takes a whole row of a grid. */
  wide?: boolean;
}

export interface ControlProps {
  id: string;
  "aria-describedby": string;
  "aria-invalid": boolean;
  className: string;
}

const FLOATING =
  "pointer-events-none absolute top-full z-10 mt-1.5 hidden w-full rounded-md bg-ink px-2 py-1.5 text-white shadow-md group-focus-within/field:block";

/** Declarations mark code with backticks. */
export function Description({ text }: { text: string }): ReactNode {
  return text.replaceAll("`", "");
}

export function FieldFault({ children }: { children: ReactNode }): ReactNode {
  return children ? (
    <p role="alert" className="wrap-anywhere col-span-full text-red-800 text-xs">
      {children}
    </p>
  ) : null;
}

export function Labelled(props: Labels & { control: (props: ControlProps) => ReactNode }): ReactNode {
  const { title, unit, description, fault, compact, wide, control } = props;
  const id = useId();
  // Nothing stands under a compact control, so those of a row line up at the bottom even where a label wraps.
  const layout = `${wide ? "col-span-full" : ""} ${compact ? "content-end" : ""}`;
  return (
    <div className={`group/field relative min-w-0 space-y-1 ${layout}`}>
      <label htmlFor={id} title={description} className="block font-medium text-xs">
        {title}
        {unit && <span className="font-normal text-muted"> ({unit})</span>}
      </label>
      {control({
        id,
        "aria-describedby": `${id}-notes`,
        "aria-invalid": Boolean(fault),
        className: "control py-1",
      })}
      <div id={`${id}-notes`}>
        <FieldFault>{fault}</FieldFault>
        {description && (
          <p className={`text-xs ${compact ? FLOATING : "text-muted"}`}>
            <Description text={description} />
          </p>
        )}
      </div>
    </div>
  );
}
