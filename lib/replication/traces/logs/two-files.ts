import { itemAt } from "@/lib/arrays";
import { InputError } from "@/lib/input-error";
import { quoted } from "@/lib/tables/read-grid";
import { at, lastOf, pickRows, samplesWhere } from "../motion/series";
import type { DriveTable } from "../reading/table";
import { type ClockFit, fitClocks, serverTime } from "./align";
import { carNamed, listCars } from "./cars";
import type { Sighting } from "./frames";
import type { FileCar, LogFile } from "./log-file";
import { recounted, resampled } from "./resample";

/** How a client's clock was set beside the server's. */
export interface Alignment {
  /** `motion` takes any steady lag for a difference between the clocks. */
  method: "motion" | "given";
  /** What is added to the client's clock to give the server's, at the client's first frame. */
  offsetSeconds: number;
  /** How much faster the server's clock runs, in parts per million. */
  driftPpm: number;
  /** Says so to a person, with what follows for lag. */
  sentence: string;
}

export interface OpenedFile extends LogFile {
  name: string;
  table: DriveTable;
}

/** In metres, on average. No netcode leaves its cars further than this from the true ones once its lag is taken out. */
const FURTHEST_FIT = 15;

const only = ({ sightings }: FileCar): Sighting => itemAt(sightings, 0);

function pairCars(server: OpenedFile, client: OpenedFile): { server: FileCar; client: FileCar }[] {
  const partnerIn = (other: OpenedFile, own: OpenedFile, car: FileCar): FileCar => {
    const areAlone = own.cars.length === 1 && other.cars.length === 1 && !(own.table.used.car && other.table.used.car);
    const partner = areAlone ? other.cars[0] : carNamed(other.cars, car.name);
    if (partner) return partner;
    const cause = `car ${quoted(car.name)} is missing from ${other.name}, which has ${listCars(other.cars)}`;
    throw own.table.grid.error(`${cause}: log the same cars on both sides`, only(car).line[0]);
  };
  for (const car of server.cars) partnerIn(client, server, car);
  return client.cars.map((car) => ({ server: partnerIn(server, client, car), client: car }));
}

const signed = (value: number, digits: number): string => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(digits)}`;

function align(
  server: OpenedFile,
  client: OpenedFile,
  given: number | undefined,
): { fit: ClockFit; alignment: Alignment } {
  const between = client.clockStart - server.clockStart;
  if (given !== undefined) {
    const sentence = `The server's clock was taken to be the client's ${signed(given, 3)} s, as given. Lag is only as right as that offset.`;
    const alignment = { method: "given", offsetSeconds: given, driftPpm: 0, sentence } as const;
    return { fit: { shift: between + given, drift: 0 }, alignment };
  }
  const fit = fitClocks(
    pairCars(server, client).map((car) => ({ server: only(car.server), client: only(car.client) })),
  );
  if (!fit || fit.gap > FURTHEST_FIT) {
    const cause = fit
      ? `at best the replicas lie ${fit.gap.toFixed(0)} m from the true cars`
      : "no offset makes them share half of the shorter one";
    const fix = "check that they are of one race, in the same axes and units, or give the offset (--clock-offset)";
    throw new InputError(`${client.name} cannot be aligned with ${server.name}: ${cause}: ${fix}`);
  }
  if (fit.rival !== null) {
    client.table.warnings.push(
      `An offset ${Math.abs(fit.rival).toFixed(1)} s away fits nearly as well, as on laps that are all alike. The one under which the files share most time was taken.`,
    );
  }
  const [offsetSeconds, driftPpm] = [fit.shift - between, fit.drift * 1e6];
  const drifting = Math.round(driftPpm) === 0 ? "" : `, drifting by ${signed(driftPpm, 0)} parts per million`;
  const sentence =
    `The clocks were aligned by motion, so that the replicas lie closest to the true cars: the server's is the client's ${signed(offsetSeconds, 3)} s${drifting}. ` +
    "Lag depends on this: what all cars share is taken for a difference between the clocks, and reads as 0. To measure it, give the true offset (--clock-offset).";
  return { fit, alignment: { method: "motion", offsetSeconds, driftPpm, sentence } };
}

/** Each of the client's frames that the server also has, with the true car at that moment beside the replica. */
export function joinFiles(
  server: OpenedFile,
  client: OpenedFile,
  clockOffset?: number,
): LogFile & { alignment: Alignment } {
  const pairs = pairCars(server, client);
  const { fit, alignment } = align(server, client, clockOffset);
  const joined = pairs.map((car) => {
    const [truth, drawn] = [only(car.server), only(car.client)];
    const { jump, packets, bytes } = car.client;
    const time = drawn.time.map((own) => serverTime(fit, own));
    const isShared = (row: number) =>
      at(time, row) >= at(truth.time, 0) - 1e-6 && at(time, row) <= lastOf(truth.time) + 1e-6;
    const shared = samplesWhere(time.length, isShared);
    const kept = pickRows({ ...drawn, time, jump, packets, bytes }, shared);
    const camera = car.client.sightings.slice(1).map((sighting) => pickRows(sighting, shared));
    if (kept.time.length < 2) {
      const cause = `car ${quoted(car.client.name)} is missing from ${server.name} at these times`;
      const offset = `with the clocks ${signed(alignment.offsetSeconds, 3)} s apart (--clock-offset)`;
      throw client.table.grid.error(`${cause}, ${offset}`, drawn.line[0]);
    }
    return {
      name: car.client.name,
      sightings: [{ ...kept, ...resampled(truth, kept.time) }, kept, ...camera],
      jump: kept.jump,
      packets: kept.packets ?? recounted(truth, car.server.packets, kept.time),
      bytes: kept.bytes ?? recounted(truth, car.server.bytes, kept.time),
    };
  });
  const start = Math.min(...joined.map((car) => at(only(car).time, 0)));
  for (const { time } of joined.map(only))
    for (let row = 0; row < time.length; row++) time[row] = at(time, row) - start;
  const lengthOf = (cars: FileCar[]) => Math.max(...cars.map((car) => lastOf(only(car).time)));
  const unshared = lengthOf(client.cars) - lengthOf(joined);
  if (unshared > 1) client.table.warnings.push(`Left out ${unshared.toFixed(1)} s that ${server.name} does not have.`);
  return { cars: joined, alignment, clockStart: client.clockStart + (start - fit.shift) / (1 + fit.drift) };
}
