import type { ReactNode } from "react";
import { Facts } from "@/components/ui/facts";
import { Notice } from "@/components/ui/notice";
import type { SessionCounts } from "@/lib/api/sessions";

export function SessionCountsView({ counts }: { counts: SessionCounts }): ReactNode {
  const { consented, finished, unfinished, active, withdrawn, screenedOut, excludedByResearcher, unfilledIds } = counts;
  return (
    <>
      <Facts
        large
        facts={{
          Consented: consented,
          Finished: finished,
          Unfinished: unfinished,
          Withdrawn: withdrawn,
          ...(screenedOut > 0 && { "Screened out": screenedOut }),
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
