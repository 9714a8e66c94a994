import { methodOf } from "@/lib/methods";
import type { Protocol } from "@/lib/protocol/schema";
import { PRACTICE_BAR } from "@/lib/replication/driving/practice";
import { DRIVING_HZ, PRACTICE_TRIES } from "@/lib/replication/driving/task";

/** For the methods paragraph: how the participants drove. */
export function describeDriving(protocol: Protocol): string[] {
  const { drivingIn } = methodOf(protocol);
  if (!drivingIn) return [];
  const recipes = protocol.conditions.flatMap(({ clips }) => clips);
  const { distanceShare, offRoadShare, putBacks, contacts } = PRACTICE_BAR;
  return [
    recipes.some(drivingIn) &&
      `In the driver's seat they drove a simulated car with a keyboard or a gamepad, from a standing start; its physics took ${DRIVING_HZ} steps a second, and contact with a replica pushed it.`,
    !recipes.every(drivingIn) &&
      "In the passenger's seat they watched a bot drive that car behind the true cars, through the same camera.",
    protocol.practice.some(drivingIn) &&
      `They had ${PRACTICE_TRIES} tries to pass a driving practice, by covering about ${Math.round(100 * distanceShare)}% of the distance of the car ahead, with at most ${100 * offRoadShare}% of the time off the road, ${contacts} contacts and ${putBacks} return to the road.`,
  ].filter((sentence) => sentence !== false);
}
