import { type ReactNode, useState } from "react";
import { useDesign } from "../design-context";
import { BlocksCard } from "./blocks";
import { FactorsCard } from "./factors";
import { GroupsCard } from "./groups";

/** Folded away until a study has groups or blocks. */
export function Arrangement(): ReactNode {
  const { draft, problems } = useDesign();
  const isUsed = Boolean(draft.groups ?? draft.blocks) || problems.some(({ path }) => path.includes(".factors"));
  const [wanted, setWanted] = useState(isUsed);
  if (isUsed && !wanted) setWanted(true);
  if (draft.conditions.length === 0) return null;
  const cards = (
    <div className="space-y-5">
      <GroupsCard />
      <BlocksCard />
      <FactorsCard />
    </div>
  );
  return (
    <details open={wanted} onToggle={({ currentTarget }) => setWanted(currentTarget.open)} className="space-y-4">
      <summary hidden={isUsed} className="link w-fit text-sm">
        Groups of participants, blocks and factors
      </summary>
      {wanted && cards}
    </details>
  );
}
