import type { ReactNode } from "react";
import { loadPhysics } from "@/lib/replication/car/physics";
import { Brief, NotPassed } from "./briefing";
import { DrivenPlayer, type TrialPlayerProps } from "./driven-player";
import { KeyLegend, Training } from "./training";

/** All that only a study with driving downloads. */
export async function loadDrivingKit() {
  const physics = await loadPhysics();
  const Player = (props: TrialPlayerProps): ReactNode => <DrivenPlayer {...props} physics={physics} />;
  return { Player, Training, Brief, KeyLegend, NotPassed };
}

export type DrivingKit = Awaited<ReturnType<typeof loadDrivingKit>>;
