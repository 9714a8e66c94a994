import { csvLine } from "@/lib/tables/write-csv";
import { at, type Series } from "../motion/series";
import type { LoggedCar } from "./frames";
import type { GameLog } from "./read-log";

function columnsOf({ frames, camera }: LoggedCar, hasHeadings: boolean): [string, Series][] {
  const columns = {
    ...{ true_x_m: frames.x, true_y_m: frames.y, true_z_m: frames.z },
    true_heading_rad: hasHeadings ? frames.heading : null,
    ...{ replica_x_m: frames.replicaX, replica_y_m: frames.replicaY, replica_z_m: frames.replicaZ },
    replica_heading_rad: hasHeadings ? frames.replicaHeading : null,
    ...{ camera_x_m: camera?.x, camera_y_m: camera?.y, camera_z_m: camera?.z },
    ...{ jump: frames.jump, packets: frames.packets, bytes: frames.bytes },
  };
  return Object.entries(columns).flatMap<[string, Series]>(([header, values]) => (values ? [[header, values]] : []));
}

const rounded = (value: number): number => Math.round(value * 1e6) / 1e6;

/** A log as one CSV file on its own clock, car after car, which is read again with no settings. */
export function writeLog({ cars, clockStart, hasHeadings }: GameLog): string {
  return cars
    .flatMap((car, index) => {
      const columns = columnsOf(car, hasHeadings);
      const rows = Array.from(car.frames.time, (time, row) =>
        csvLine([
          rounded(clockStart + time),
          car.name,
          ...columns.map(([, values]) => rounded(at(values, row))),
          "map",
        ]),
      );
      return index > 0 ? rows : [csvLine(["time_s", "car", ...columns.map(([header]) => header), "axes"]), ...rows];
    })
    .join("");
}
