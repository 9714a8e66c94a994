import type { ReactNode } from "react";

interface FactsProps {
  /** Give pairs where users write the labels, since two may be alike. */
  facts: Record<string, ReactNode> | [label: string, value: ReactNode][];
  /** For a few headline counts. */
  large?: boolean;
}

/** Labelled values, side by side. */
export function Facts({ facts, large = false }: FactsProps): ReactNode {
  return (
    <dl className="flex flex-wrap gap-x-10 gap-y-4">
      {(Array.isArray(facts) ? facts : Object.entries(facts)).map(([label, value], index) => (
        <div key={index} className="min-w-0">
          <dt className="text-muted text-xs">{label}</dt>
          <dd className={large ? "font-semibold text-2xl tabular-nums" : "wrap-anywhere mt-0.5 text-sm"}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
