import type { Point } from "@/lib/clip/clip";
import { hermite } from "@/lib/maths/cubic";
import { clamp, magnitude } from "../../state";
import { at, lastOf, numbersFrom, type Positions, pickRows, type Samples, type Series, usualStep } from "./series";

/** Evenly spaced positions, from time 0. */
export interface EvenPath extends Positions {
  stepSeconds: number;
}

/** Receivers give a fix at least once a second, and a faster logger repeats it meanwhile. */
const LONGEST_HOLD_SECONDS = 1.1;
/** In m/s. A car that reappears further on than this would have taken it was not standing. */
const CREEPING_SPEED = 2;
const FINEST_STEP_SECONDS = 0.02;
const STEPS_PER_DEVIATION = 10;
const WINDOW_DEVIATIONS = 4.5;

/** Without the rows that only repeat a stale position. Those of a car that really stands are kept. */
export function freshSamples(samples: Samples): Samples {
  const { time, x, y } = samples;
  const fresh = new Uint32Array(time.length);
  let [count, wasStale] = [0, false];
  for (let first = 0, end = 1; first < time.length; first = end++) {
    while (x[end] === x[first] && y[end] === y[first]) end++;
    const movesOn = end < time.length;
    const seconds = at(time, movesOn ? end : end - 1) - at(time, first);
    const brief = seconds <= LONGEST_HOLD_SECONDS;
    const leap = movesOn ? magnitude(at(x, end) - at(x, first), at(y, end) - at(y, first)) : 0;
    const stale: boolean = movesOn ? brief || leap > CREEPING_SPEED * seconds : brief && wasStale;
    for (let row = first; row < (stale ? first + 1 : end); row++) fresh[count++] = row;
    wasStale = stale && end - first > 1;
  }
  return pickRows(samples, fresh.subarray(0, count));
}

function chordFrom({ time, x, y }: Samples, row: number): Point & { time: number } {
  const seconds = at(time, row + 1) - at(time, row);
  const middle = at(time, row) + seconds / 2;
  return { x: (at(x, row + 1) - at(x, row)) / seconds, y: (at(y, row + 1) - at(y, row)) / seconds, time: middle };
}

/** That of the parabola through a sample and its neighbours, held back so that a car that stops does not overshoot. */
function velocityAt(samples: Samples, row: number): Point {
  if (samples.time.length === 2) return chordFrom(samples, 0);
  const middle = clamp(row, 1, samples.time.length - 2);
  const before = chordFrom(samples, middle - 1);
  const after = chordFrom(samples, middle);
  const share = (at(samples.time, row) - before.time) / (after.time - before.time);
  const x = before.x + (after.x - before.x) * share;
  const y = before.y + (after.y - before.y) * share;
  const most = 3 * Math.min(magnitude(before.x, before.y), magnitude(after.x, after.y));
  const scale = most < magnitude(x, y) ? most / magnitude(x, y) : 1;
  return { x: x * scale, y: y * scale };
}

function resample(samples: Samples, wantedStep: number): EvenPath {
  const { time: times, x, y } = samples;
  const seconds = lastOf(times);
  const steps = Math.max(4, Math.ceil(seconds / wantedStep - 1e-6));
  const path = { stepSeconds: seconds / steps, x: new Float64Array(steps + 1), y: new Float64Array(steps + 1) };
  for (let step = 0, row = 0; step <= steps; step++) {
    const time = (seconds * step) / steps;
    while (row < times.length - 2 && at(times, row + 1) <= time) row++;
    const leaving = velocityAt(samples, row);
    const arriving = velocityAt(samples, row + 1);
    const span = at(times, row + 1) - at(times, row);
    const share = (time - at(times, row)) / span;
    path.x[step] = hermite(at(x, row), leaving.x * span, at(x, row + 1), arriving.x * span, share);
    path.y[step] = hermite(at(y, row), leaving.y * span, at(y, row + 1), arriving.y * span, share);
  }
  return path;
}

/** The weights that give the middle of a parabola fitted under a Gaussian window, to the steps `first` to `last`. */
function parabolaWeights(first: number, last: number, deviation: number): Series {
  const offsets = numbersFrom(last - first + 1, (index) => (first + index) / deviation);
  const bell = (offset: number) => Math.exp(-(offset ** 2) / 2);
  const moment = (power: number) => offsets.reduce((sum, offset) => sum + bell(offset) * offset ** power, 0);
  const [m0, m1, m2, m3, m4] = [moment(0), moment(1), moment(2), moment(3), moment(4)];
  const [c0, c1, c2] = [m2 * m4 - m3 * m3, m2 * m3 - m1 * m4, m1 * m3 - m2 * m2];
  return offsets.map(
    (offset) => (bell(offset) * (c0 + c1 * offset + c2 * offset ** 2)) / (m0 * c0 + m1 * c1 + m2 * c2),
  );
}

/** A parabola, unlike a mean, neither cuts corners nor pulls in the ends. */
function fitParabolas(values: Series, deviation: number): Series {
  const reach = Math.ceil(WINDOW_DEVIATIONS * deviation);
  const whole = parabolaWeights(-reach, reach, deviation);
  return numbersFrom(values.length, (index) => {
    const first = Math.max(-reach, -index);
    const last = Math.min(reach, values.length - 1 - index);
    const weights = last - first === 2 * reach ? whole : parabolaWeights(first, last, deviation);
    const centre = at(values, index);
    let fitted = centre;
    for (let offset = first; offset <= last; offset++) {
      fitted += (weights[offset - first] ?? 0) * ((values[index + offset] ?? 0) - centre);
    }
    return fitted;
  });
}

/** The window widens to the time between fixes, since a narrower one would follow each fix's own error. */
export function smoothPath(samples: Samples, smoothingSeconds: number): EvenPath & { deviation: number } {
  const deviation = smoothingSeconds > 0 ? Math.max(smoothingSeconds, usualStep(samples.time)) : 0;
  const { stepSeconds, x, y } = resample(samples, Math.max(FINEST_STEP_SECONDS, deviation / STEPS_PER_DEVIATION));
  const steps = deviation / stepSeconds;
  const fit = (values: Series) => (steps < 0.5 ? values : fitParabolas(values, steps));
  return { stepSeconds, deviation, x: fit(x), y: fit(y) };
}
