import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CheckboxField } from "@/components/ui/field";
import type { GridDesign } from "@/lib/design/grid";
import type { Protocol } from "@/lib/protocol/schema";

const MOST_LISTED = 40;

function Outcome({ design: { conditions, families }, skipped }: { design: GridDesign; skipped: number }): ReactNode {
  return (
    <div role="status" className="space-y-2 rounded-md bg-paper p-3 text-sm">
      <p className="font-medium">
        Conditions: {conditions.length}. Families: {families.length}.
        {skipped > 0 && ` Left as they are, since their names are taken: ${skipped}.`}
      </p>
      <ul className="flex flex-wrap gap-1.5 text-xs">
        {conditions.slice(0, MOST_LISTED).map(({ name }) => (
          <li key={name} className="rounded border border-line bg-white px-1.5 py-0.5">
            {name}
          </li>
        ))}
        {conditions.length > MOST_LISTED && <li className="py-0.5">and {conditions.length - MOST_LISTED} more</li>}
      </ul>
    </div>
  );
}

interface MakeConditionsProps {
  /** The design, and the draft with it in. Null while there is nothing that can be made. */
  made: { design: GridDesign; next: Protocol } | null;
  /** How many of the draft's conditions stay. */
  kept: number;
  /** Null where there is nothing to replace. */
  replace: { label: string; hint: string; checked: boolean; onChange: () => void } | null;
}

/** The foot of a form that makes many conditions at once. */
export function MakeConditions({ made, kept, replace }: MakeConditionsProps): ReactNode {
  return (
    <>
      {made && (
        <Outcome design={made.design} skipped={kept + made.design.conditions.length - made.next.conditions.length} />
      )}
      <div className="flex flex-wrap items-center justify-between gap-3">
        {replace ? <CheckboxField {...replace} /> : <span />}
        <Button type="submit" variant="primary" disabled={!made}>
          Make the conditions
        </Button>
      </div>
    </>
  );
}
