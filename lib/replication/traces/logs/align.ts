import { itemAt } from "@/lib/arrays";
import { intervalOf } from "@/lib/maths/search";
import { mean } from "@/lib/maths/summary";
import { magnitude, mix } from "../../state";
import { at, lastOf, quantileOf, type Samples } from "../motion/series";

/** One car, as the server and the client logged it, each on a clock that starts at 0. */
export interface TwoViews {
  server: Samples;
  client: Samples;
}

/** The server's time at a time of the client's is that time × (1 + drift) + shift. */
export interface ClockFit {
  shift: number;
  drift: number;
}

export interface MotionFit extends ClockFit {
  /** The mean distance that is left between the replicas and the true cars. */
  gap: number;
  /** How far away, in seconds, another shift fits nearly as well, as on laps that are all alike. */
  rival: number | null;
}

const PROBES = 200;
const LANDMARKS = 8;
const PASSES_TRIED = 30;
/** Of the shorter file. A fit over less could match one lap of it to another. */
const LEAST_OVERLAP = 0.5;
/** Two fits within this ratio, give or take a centimetre, are not told apart by their gaps. */
const NEARLY = 1.25;
const WINDOW_SECONDS = 10;
const FEWEST_WINDOWS_FOR_DRIFT = 6;
/** The most that NTP allows a clock. A lag that changes faster is the netcode's doing. */
const MOST_DRIFT = 500e-6;
const ROUNDS = 4;
const FITTED_FRAMES = 40_000;

export const serverTime = ({ shift, drift }: ClockFit, time: number): number => time * (1 + drift) + shift;

/** Calls back with the way from the true car to the replica, and the true car's velocity, if the server has that time. */
function compare(
  { server, client }: TwoViews,
  row: number,
  time: number,
  visit: (x: number, y: number, vx: number, vy: number) => void,
): void {
  if (time < at(server.time, 0) || time > lastOf(server.time)) return;
  const from = intervalOf(server.time, time);
  const seconds = at(server.time, from + 1) - at(server.time, from);
  const share = (time - at(server.time, from)) / seconds;
  const [x0, x1, y0, y1] = [at(server.x, from), at(server.x, from + 1), at(server.y, from), at(server.y, from + 1)];
  const [x, y] = [at(client.x, row) - mix(x0, x1, share), at(client.y, row) - mix(y0, y1, share)];
  visit(x, y, (x1 - x0) / seconds, (y1 - y0) / seconds);
}

interface Probe {
  car: TwoViews;
  row: number;
  time: number;
}

/** About `count` of the client's rows, spread over its cars and its time. */
function probesOf(cars: readonly TwoViews[], count: number): Probe[] {
  return cars.flatMap((car, index) => {
    const { time } = car.client;
    const own = Math.min(time.length, Math.ceil(count / cars.length));
    return Array.from({ length: own }, (_, probe) => {
      const row = Math.floor(((probe + (index + 0.5) / cars.length) * time.length) / own);
      return { car, row, time: at(time, row) };
    });
  });
}

/** The shifts that would put a probe where its true car came nearest to it, once for each time that it passed. */
function shiftsAtPasses({ car: { server, client }, row, time }: Probe): number[] {
  const [x, y] = [at(client.x, row), at(client.y, row)];
  const found: { gap: number; shift: number }[] = [];
  let [before, gap] = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
  for (let next = 0; next <= server.time.length; next++) {
    const after =
      next < server.time.length ? magnitude(at(server.x, next) - x, at(server.y, next) - y) : Number.MAX_VALUE;
    if (gap < before && gap <= after) found.push({ gap, shift: at(server.time, next - 1) - time });
    before = gap;
    gap = after;
  }
  return found
    .sort((first, second) => first.gap - second.gap)
    .slice(0, PASSES_TRIED)
    .map(({ shift }) => shift);
}

/** How the probes lie under a fit, and the change of shift that least squares asks for (one step of Gauss-Newton). */
function residuals(probes: readonly Probe[], fit: ClockFit) {
  let [count, gaps, ahead, speeds] = [0, 0, 0, 0];
  const add = (x: number, y: number, vx: number, vy: number) => {
    count++;
    gaps += magnitude(x, y);
    ahead += x * vx + y * vy;
    speeds += vx * vx + vy * vy;
  };
  for (const { car, row, time } of probes) compare(car, row, serverTime(fit, time), add);
  return { count, gap: gaps / count, more: speeds > 0 ? ahead / speeds : 0, isMoving: speeds > count };
}

function settled(probes: readonly Probe[], { shift, drift }: ClockFit): ClockFit {
  const fit = { shift, drift };
  for (let round = 0; round < ROUNDS; round++) fit.shift += residuals(probes, fit).more;
  return fit;
}

/** The median slope between the best shifts of any two windows (Theil-Sen), which a spell of bad network does not sway. */
function driftOf(probes: readonly Probe[], shift: number, seconds: number): number {
  const length = Math.max(WINDOW_SECONDS, seconds / 200);
  const windows = Array.from({ length: Math.floor(seconds / length) + 1 }, (): Probe[] => []);
  for (const probe of probes) windows[Math.floor(probe.time / length)]?.push(probe);
  const fits = windows.flatMap((own) => {
    const { count, isMoving } = residuals(own, { shift, drift: 0 });
    if (count < own.length || !isMoving) return [];
    const time = mean(own.map((probe) => probe.time));
    return [{ time, shift: settled(own, { shift, drift: 0 }).shift }];
  });
  if (fits.length < FEWEST_WINDOWS_FOR_DRIFT) return 0;
  const slopes = fits.flatMap((later, index) =>
    fits.slice(0, index).map((earlier) => (later.shift - earlier.shift) / (later.time - earlier.time)),
  );
  const drift = quantileOf(Float64Array.from(slopes), 0.5);
  return Math.abs(drift) <= MOST_DRIFT ? drift : 0;
}

/** The clocks under which the replicas lie closest to the true cars. Null if no fit covers half of the shorter file. */
export function fitClocks(cars: readonly TwoViews[]): MotionFit | null {
  const lengthOf = (side: keyof TwoViews) => Math.max(...cars.map((car) => lastOf(car[side].time)));
  const [client, server] = [lengthOf("client"), lengthOf("server")];
  const overlap = (shift: number) => Math.min(client + shift, server) - Math.max(shift, 0);
  // Enough that the stretch which the server has holds its share of them.
  const scale = Math.min(Math.max(1, client / server), 50);
  const probes = probesOf(cars, PROBES * scale);
  const byTime = probes.toSorted((first, second) => first.time - second.time);
  const landmarks = byTime.filter((_, index) => index % Math.ceil(byTime.length / (LANDMARKS * scale)) === 0);
  const tried = new Map(landmarks.flatMap(shiftsAtPasses).map((shift) => [Math.round(2 * shift), shift]));
  const fits = [...tried.values()]
    .filter((shift) => overlap(shift) > 0)
    .map((shift) => settled(probes, { shift, drift: 0 }))
    .map((fit) => ({ ...fit, gap: residuals(probes, fit).gap, overlap: overlap(fit.shift) }))
    .filter((fit) => fit.gap >= 0 && fit.overlap >= LEAST_OVERLAP * Math.min(client, server));
  if (fits.length === 0) return null;
  const least = Math.min(...fits.map(({ gap }) => gap));
  const good = fits
    .filter(({ gap }) => gap <= NEARLY * least + 0.01)
    .sort((first, second) => second.overlap - first.overlap);
  const best = itemAt(good, 0);
  const rival = good.find(({ shift }) => Math.abs(shift - best.shift) > 1);
  const frames = probesOf(cars, FITTED_FRAMES);
  const drift = driftOf(frames, best.shift, client);
  const fit = settled(frames, { shift: best.shift - (drift * client) / 2, drift });
  return { ...fit, gap: residuals(frames, fit).gap, rival: rival ? rival.shift - best.shift : null };
}
