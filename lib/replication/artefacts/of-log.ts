import type { GameLog } from "../traces/logs/read-log";
import type { Series } from "../traces/motion/series";
import type { CarFootage, Footage } from "./footage";
import { USUAL_CAR_LENGTH } from "./of-run";

const USUAL_ROAD_WIDTH = 10;

/** What a log does not say. */
export interface LogScene {
  fromSeconds?: number;
  toSeconds?: number;
  roadWidth?: number;
  carLength?: number;
}

/** The log's own frames, not resampled. A car that has none in the stretch is left out. */
export function footageOfLog({ cars, hasHeadings }: GameLog, scene: LogScene = {}): Footage {
  const { fromSeconds = 0, toSeconds = Number.POSITIVE_INFINITY } = scene;
  const filmed = cars.flatMap(({ name, frames, camera }): CarFootage[] => {
    const from = frames.time.findIndex((time) => time >= fromSeconds);
    const upTo = frames.time.findLastIndex((time) => time <= toSeconds) + 1;
    if (from < 0 || upTo - from < 2) return [];
    const part = (values: Series) => values.subarray(from, upTo);
    const places = (x: Series, y: Series, z: Series | null) => ({ x: part(x), y: part(y), z: z && part(z) });
    return [
      {
        name,
        time: part(frames.time),
        line: part(frames.line),
        truth: { ...places(frames.x, frames.y, frames.z), heading: part(frames.heading) },
        replica: { ...places(frames.replicaX, frames.replicaY, frames.replicaZ), heading: part(frames.replicaHeading) },
        camera: camera && places(camera.x, camera.y, camera.z),
      },
    ];
  });
  const road = { width: scene.roadWidth ?? USUAL_ROAD_WIDTH };
  return { cars: filmed, road, carLength: scene.carLength ?? USUAL_CAR_LENGTH, hasHeadings };
}
