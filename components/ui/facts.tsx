import type { ReactNode } from "react";

interface FactsProps {
  /** Give pairs where users write the labels, since two may be alike. */
  facts: Record<string, ReactNode> | [label: string, value: ReactNode][];
  /** For a few headline counts. */
  large?: boolean;
}

/** Labelled values, side by side. */
export function Facts({ facts, large = false }: FactsProps): ReactNode {
  // A phone has two columns, and a long value takes both. Headline counts have three.
  const onPhone = large
    ? "max-sm:flex max-sm:basis-[calc(33%-0.7rem)] max-sm:flex-col max-sm:justify-between"
    : "max-sm:min-w-[calc(50%-0.5rem)]";
  return (
    <dl className="flex flex-wrap gap-4 sm:gap-x-10">
      {(Array.isArray(facts) ? facts : Object.entries(facts)).map(([label, value], index) => (
        <div key={index} className={`min-w-0 ${onPhone}`}>
          <dt className="text-muted text-xs">{label}</dt>
          <dd className={large ? "font-semibold text-2xl tabular-nums" : "wrap-anywhere mt-0.5 text-sm"}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
