import { at, lastOf, type Series } from "../traces/motion/series";

/** What changes within about this many seconds is seen as shaking, and what is slower as the car's course. */
const WINDOW_SECONDS = 0.5;

/** For each frame, the frame before one end of its window, and the seconds from there to that end. */
function windowEnds(time: Series, halves: Series, side: number): { frames: Uint32Array; past: Series } {
  const frames = new Uint32Array(time.length);
  const past = new Float64Array(time.length);
  let before = 0;
  for (let frame = 0; frame < time.length; frame++) {
    const end = at(time, frame) + side * at(halves, frame);
    while (before < time.length - 2 && at(time, before + 1) <= end) before++;
    frames[frame] = before;
    past[frame] = end - at(time, before);
  }
  return { frames, past };
}

/**
 * Makes the function that averages a series over a window of time, whatever its frames. Near either end the window
 * shrinks about its middle, so that a steady trend stays as it is.
 */
export function movingMean(time: Series): (values: Series) => Series {
  const { length } = time;
  const halves = new Float64Array(length);
  for (let frame = 0; frame < length; frame++)
    halves[frame] = Math.min(WINDOW_SECONDS / 2, at(time, frame) - at(time, 0), lastOf(time) - at(time, frame));
  const { frames: firsts, past: pastFirst } = windowEnds(time, halves, -1);
  const { frames: lasts, past: pastLast } = windowEnds(time, halves, 1);
  const areas = new Float64Array(length);
  const halfSlopes = new Float64Array(length);
  return (values) => {
    for (let frame = 1; frame < length; frame++) {
      const seconds = at(time, frame) - at(time, frame - 1);
      areas[frame] = at(areas, frame - 1) + (seconds * (at(values, frame) + at(values, frame - 1))) / 2;
      halfSlopes[frame - 1] = (at(values, frame) - at(values, frame - 1)) / (2 * seconds);
    }
    const means = values.slice();
    for (let frame = 1; frame < length - 1; frame++) {
      const first = firsts[frame] ?? 0;
      const last = lasts[frame] ?? 0;
      const early = at(pastFirst, frame);
      const late = at(pastLast, frame);
      const before = at(areas, first) + early * (at(values, first) + early * at(halfSlopes, first));
      const after = at(areas, last) + late * (at(values, last) + late * at(halfSlopes, last));
      means[frame] = (after - before) / (2 * at(halves, frame));
    }
    return means;
  };
}
