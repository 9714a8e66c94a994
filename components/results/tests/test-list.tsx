import type { ReactNode } from "react";
import { capitalised } from "@/lib/plain-words";
import type { TestRun } from "@/lib/results/inference/types";
import { listComparisons, listTests } from "@/lib/results/inference/words";

export function Bullets({ items }: { items: readonly string[] }): ReactNode {
  if (items.length === 0) return null;
  return (
    <ul className="wrap-anywhere max-w-4xl list-disc space-y-1 pl-5 text-sm">
      {[...items.entries()].map(([at, item]) => (
        <li key={at}>{item}</li>
      ))}
    </ul>
  );
}

export function TestList({ run: { tests, repeatsModel } }: { run: TestRun }): ReactNode {
  return <Bullets items={(repeatsModel ? listComparisons : listTests)(tests).map(capitalised)} />;
}
