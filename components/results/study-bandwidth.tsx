"use client";

import { usePathname, useRouter, useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ActionButton } from "@/components/ui/action-button";
import type { ScaleView } from "@/lib/results/scale-view";
import { BandwidthView } from "./bandwidth";
import { usePlanChange } from "./plan/use-plan-change";
import type { ResultsPageProps } from "./study-page";

/** Anybody can try another rating to reach, which stays in the address. An editor can make it the plan's. */
export function StudyBandwidth({
  studyId,
  canEdit,
  target,
  scaleView,
}: ResultsPageProps & { scaleView: ScaleView }): ReactNode {
  const [router, path, search] = [useRouter(), usePathname(), useSearchParams()];
  const change = usePlanChange(studyId);
  const planned = scaleView.results.bandwidth.targetRating;
  const [tried, setTried] = useState(target);
  const tryTarget = (next: number | undefined) => {
    setTried(next);
    const query = new URLSearchParams(search);
    if (next === undefined) query.delete("target");
    else query.set("target", String(next));
    router.replace(`${path}?${query}`, { scroll: false });
  };
  const keep = async () => {
    await change({ targets: { [scaleView.id]: tried ?? null } });
    tryTarget(undefined);
  };
  return (
    <BandwidthView
      view={scaleView}
      target={tried ?? planned}
      onTarget={(next) => tryTarget(next === planned ? undefined : next)}
    >
      {tried !== undefined && tried !== planned && (
        <p className="flex flex-wrap items-center gap-3 text-muted text-sm">
          The analysis plan, which the data set follows, has {planned}.
          {canEdit && (
            <ActionButton size="small" action={keep}>
              Put {tried} in the plan
            </ActionButton>
          )}
        </p>
      )}
    </BandwidthView>
  );
}
