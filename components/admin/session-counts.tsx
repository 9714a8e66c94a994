import type { ReactNode } from "react";
import { Facts } from "@/components/ui/facts";
import { Notice } from "@/components/ui/notice";

type Counts = Record<
  "consented" | "finished" | "unfinished" | "active" | "withdrawn" | "excludedByResearcher" | "unfilledIds",
  number
>;

export function SessionCountsView({ counts }: { counts: Counts }): ReactNode {
  const { consented, finished, unfinished, active, withdrawn, excludedByResearcher, unfilledIds } = counts;
  return (
    <>
      <Facts
        large
        facts={{
          Consented: consented,
          Finished: finished,
          Unfinished: unfinished,
          Withdrawn: withdrawn,
          "Active now": active,
          "Excluded by a researcher": excludedByResearcher,
        }}
      />
      {unfilledIds > 0 && (
        <Notice tone="warning">
          {unfilledIds} of these came by a link whose id was still a placeholder, such as {"{{%PROLIFIC_PID%}}"}. Each
          has a session of their own, but no id to be paid by. Check that the service fills in its link's parameters.
        </Notice>
      )}
    </>
  );
}
