import { itemAt } from "@/lib/arrays";
import { type CarMeasures, largest, meanMeasures, meanOf } from "./measures";

const SUMMED = ["packets", "packetsPerSecond", "bytesPerSecond", "jumps"] as const;
const LARGEST = ["maxError", "maxJump", "maxLurch"] as const;
const ROOTED = ["rmsError", "rmsAcceleration", "rmsJerk"] as const;

/** Several cars in one clip: their traffic and jumps add up, a largest is any car's, and the rest are means over the cars. */
export function pooledMeasures(cars: readonly CarMeasures[]): CarMeasures {
  if (cars.length === 1) return itemAt(cars, 0);
  const pooled = meanMeasures(cars) as CarMeasures;
  for (const key of SUMMED) if (pooled[key] !== null) pooled[key] = cars.reduce((sum, car) => sum + (car[key] ?? 0), 0);
  for (const key of LARGEST) pooled[key] = largest(cars.map((car) => car[key]));
  for (const key of ROOTED) pooled[key] = Math.sqrt(meanOf(cars, (car) => car[key] ** 2));
  return pooled;
}
