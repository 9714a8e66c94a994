import { textFile } from "@/lib/tables/testing/files";
import { openLog } from "../logs/read-log";
import { logSettingsSchema } from "../settings";

/** A car on a hilly ring of 100 m radius. Its speed swells and falls, so that no two laps are alike. */
export function racer(car, time) {
  const angle = 0.3 * time + 0.2 * Math.sin(0.37 * time + car) - 0.15 * car;
  return { x: 100 * Math.sin(angle), y: 100 - 100 * Math.cos(angle), z: 20 + 5 * Math.sin(angle), heading: angle };
}

export const xyzh = ({ x, y, z, heading }) => [x, y, z, heading];

export const RACE_HEADER = "time,car,true_x,true_y,true_z,true_heading,replica_x,replica_y,replica_z,replica_heading";

/** The cells of a row for each car and frame. The replicas are 0.1 s late, unless `cellsOf` says otherwise. */
export function raceRows({
  cars = 3,
  seconds = 4,
  hz = 20,
  cellsOf = (car, time) => [time, `c${car}`, ...xyzh(racer(car, time)), ...xyzh(racer(car, time - 0.1))],
} = {}) {
  return Array.from({ length: (Math.round(seconds * hz) + 1) * cars }, (_, row) =>
    cellsOf(row % cars, Math.floor(row / cars) / hz),
  );
}

export const csvOf = (rows, header = RACE_HEADER) => `${[header, ...rows].join("\n")}\n`;

export const opened = (text, settings = {}, { server, ...options } = {}) =>
  openLog({ bytes: textFile(text), name: "log.csv" }, logSettingsSchema.parse(settings), {
    server: server && { bytes: textFile(server), name: "server.csv" },
    ...options,
  });
