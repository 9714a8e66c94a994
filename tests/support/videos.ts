import { readFileSync } from "node:fs";
import { bend, tableOf } from "../../lib/replication/traces/testing/files";

/** One of those that videos/make.sh made. */
export const videoFile = (name: string) => readFileSync(`tests/support/videos/${name}`);

/** A replica that trails its car, which goes at 20 m/s. */
export function trailingLog(lagSeconds = 0.1): string {
  const row = (time) => [time, ...Object.values(bend(time)), ...Object.values(bend(time - lagSeconds))];
  return tableOf("t,trueX,trueY,trueYaw,replicaX,replicaY,replicaYaw", row);
}
