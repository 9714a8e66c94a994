import { itemAt } from "@/lib/arrays";
import type { DriveMoment } from "./driven-car";
import { countContacts, metresDriven } from "./measure-drive";

export type PracticeFault = "tooSlow" | "offRoad" | "contacts";

/** What passes a practice. The share of distance is of what the car ahead covered. */
export const PRACTICE_BAR = { distanceShare: 2 / 3, offRoadShare: 0.15, putBacks: 1, contacts: 2 };
/** A practice so short that the car ahead has hardly left asks for no distance. */
const FREE_METRES = 10;

export function practiceFaults(moments: readonly DriveMoment[]): PracticeFault[] {
  const lead = (step: number): number => itemAt(itemAt(moments, step).replicas, 0).along;
  const count = (key: "isOffRoad" | "wasPutBack"): number => moments.filter((moment) => moment[key]).length;
  const found: Record<PracticeFault, boolean> = {
    tooSlow: metresDriven(moments) < PRACTICE_BAR.distanceShare * (lead(moments.length - 1) - lead(0)) - FREE_METRES,
    offRoad:
      count("isOffRoad") > PRACTICE_BAR.offRoadShare * moments.length || count("wasPutBack") > PRACTICE_BAR.putBacks,
    contacts: countContacts(moments) > PRACTICE_BAR.contacts,
  };
  return (Object.keys(found) as PracticeFault[]).filter((fault) => found[fault]);
}
