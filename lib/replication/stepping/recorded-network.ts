import { itemAt } from "@/lib/arrays";
import { InputError } from "@/lib/input-error";
import { isMissing } from "@/lib/tables/numbers";
import { type Grid, quoted, readGrid } from "@/lib/tables/read-grid";
import { at, lastOf, type Series, usualStep } from "../traces/motion/series";
import { plainly, sizeOf, unitSpelled } from "../traces/reading/units";
import { type Probe, probesInPing } from "./ping";

export const LONGEST_DELAY_MS = 10_000;

/** A real network's behaviour. Each sample holds until the next. */
export interface RecordedNetwork {
  /** Rising, from 0. */
  times: Series;
  /** One way, in milliseconds. NaN is a loss. */
  delaysMs: Series;
  /** After this long it begins again. */
  seconds: number;
}

const NAMES = {
  time: "time t timestamp seconds elapsed sent sentat sendtime",
  delay: "delay latency oneway onewaydelay owd",
  roundTrip: "rtt ping roundtrip roundtriptime",
  lost: "lost loss dropped",
};
type ProbeColumn = keyof typeof NAMES;
const LOST_WORDS = new Map(
  Object.entries({ 1: true, true: true, yes: true, 0: false, false: false, no: false, "": false }),
);

/** As in "delays" and "RTTs", but not in "delay_s" or "delayS". */
const PLURAL = /([a-zA-Z]s|[A-Z]S)\W*$/;

/** The unit that a header gives, which is empty if it gives none. Null if it is another column's. */
function unitIn(header: string, column: ProbeColumn): string | null {
  const text = plainly(header);
  for (const name of NAMES[column].split(" ")) {
    if (text === name || (text === `${name}s` && PLURAL.test(header))) return "";
    const unit = text.startsWith(name) && unitSpelled("time", text.slice(name.length));
    if (unit) return unit;
  }
  return null;
}

function columnIn(grid: Grid, column: ProbeColumn): { index: number; unit: string } | undefined {
  const found = grid.header.flatMap((header, index) => {
    const unit = unitIn(header, column);
    return unit === null ? [] : [{ index, unit }];
  });
  if (found.length < 2) return found[0];
  const headers = found.map(({ index }) => quoted(itemAt(grid.header, index)));
  throw grid.error(`${headers.join(" and ")} could mean the same: keep one`, grid.headerLine);
}

async function probesInTable(bytes: Uint8Array, name: string): Promise<Probe[]> {
  const columns = Object.keys(NAMES) as ProbeColumn[];
  const grid = await readGrid(bytes, name, {
    isKnownColumn: (cell) => columns.some((each) => unitIn(cell, each) !== null),
  });
  const [time, oneWay, roundTrip, lost] = columns.map((column) => columnIn(grid, column));
  const delay = oneWay ?? roundTrip;
  if (!time || !delay) {
    throw grid.error('a recorded network needs the columns "time" and either "delay_ms" or "rtt_ms"', grid.headerLine);
  }
  const toMs = (1000 * sizeOf("time", delay.unit || "ms")) / (oneWay ? 1 : 2);
  const probes: Probe[] = [];
  grid.eachRow((cells, line) => {
    const read = (index: number): number => {
      const value = grid.number(cells[index] ?? "", line, index);
      if (value === null) throw grid.error(`${quoted(cells[index] ?? "")} is not a number`, line, index);
      return value;
    };
    const isMarked = lost ? LOST_WORDS.get((cells[lost.index] ?? "").toLowerCase()) : false;
    if (isMarked === undefined) throw grid.error("expected 1 for a lost packet, or 0", line, lost?.index);
    const delayMs = isMarked || isMissing(cells[delay.index] ?? "") ? null : read(delay.index) * toMs;
    probes.push({ time: read(time.index) * sizeOf("time", time.unit || "s"), delayMs, line });
  });
  if (!time.unit && usualStep(Float64Array.from(probes, (probe) => probe.time)) >= 5) {
    throw grid.error(
      'these times could be seconds or milliseconds: call the column "time_s" or "time_ms"',
      undefined,
      time.index,
    );
  }
  if (!delay.unit && probes.every(({ delayMs }) => (delayMs ?? 0) < 1) && probes.some(({ delayMs }) => delayMs)) {
    throw grid.error(
      'these delays could be seconds or milliseconds: end the header in "_s" or "_ms"',
      undefined,
      delay.index,
    );
  }
  return probes;
}

/** Reads a table of times and delays, or the output of `ping`. Throws an InputError with the cause and the line. */
export async function readRecordedNetwork(bytes: Uint8Array, name: string): Promise<RecordedNetwork> {
  const probes = probesInPing(bytes, name) ?? (await probesInTable(bytes, name));
  for (const [index, { time, delayMs, line }] of probes.entries()) {
    const refuse = (cause: string) => new InputError(`${name}, line ${line}: ${cause}`);
    if (time < (probes[index - 1]?.time ?? time))
      throw refuse("the time goes back: sort the rows by when each was sent");
    if (delayMs !== null && !(delayMs >= 0 && delayMs <= LONGEST_DELAY_MS)) {
      throw refuse(`a delay of ${delayMs} ms is not from 0 to ${LONGEST_DELAY_MS}: for a loss, leave the cell empty`);
    }
  }
  const times = Float64Array.from(probes, ({ time }) => time - itemAt(probes, 0).time);
  if (!(lastOf(times) > 0)) throw new InputError(`${name}: a recorded network needs samples at two times or more`);
  if (probes.every(({ delayMs }) => delayMs === null)) throw new InputError(`${name}: no sample has a delay`);
  const delaysMs = Float64Array.from(probes, ({ delayMs }) => delayMs ?? Number.NaN);
  return { times, delaysMs, seconds: lastOf(times) + (lastOf(times) - at(times, 0)) / (times.length - 1) };
}
