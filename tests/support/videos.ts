import { readFileSync } from "node:fs";
import { bend, tableOf } from "../../lib/replication/traces/testing/files";

/** One of those that videos/make.sh made. */
export const videoFile = (name: string) => readFileSync(`tests/support/videos/${name}`);

/** A replica that trails its car by 2 m. */
export function trailingLog(): string {
  const row = (time) => [time, ...Object.values(bend(time)), ...Object.values(bend(time - 0.1))];
  return tableOf("t,trueX,trueY,trueYaw,replicaX,replicaY,replicaYaw", row);
}
