import type { ReactNode } from "react";
import { groupDifferenceTable } from "@/lib/analysis/result-tables";
import type { GroupDifference } from "@/lib/analysis/types";
import { decimals, probability, scoreText } from "@/lib/results/format";
import type { ScaleView } from "@/lib/results/scale-view";
import { numeric, SavedTable, text } from "./parts";

export function GroupDifferences({ view }: { view: ScaleView }): ReactNode {
  const rows = view.results.groupDifferences ?? [];
  const side = (stimulus: string, group: string, n: number): string => `${stimulus}, in ${group} (n\u00a0=\u00a0${n})`;
  return (
    <SavedTable<GroupDifference>
      of={view.id}
      file={groupDifferenceTable(rows)}
      caption="First less second. Different people rated the two, so these are Welch's tests, and are not paired. Holm's correction allows for every row of this table; the intervals are not corrected."
      rows={rows}
      columns={[
        text("First", (row) => side(row.first, row.firstGroup, row.firstN)),
        text("Second", (row) => side(row.second, row.secondGroup, row.secondN)),
        numeric("Points ± 95% interval", ({ difference, ci95 }) => scoreText({ mos: difference, ci95 })),
        numeric("Effect size (d)", ({ effectSize }) => decimals(effectSize)),
        numeric("p", ({ p }) => probability(p)),
        numeric("p after Holm", ({ pHolm }) => probability(pHolm)),
      ]}
    />
  );
}
