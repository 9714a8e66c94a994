import { aroundLoop } from "../../drives/loop";
import type { RoadMap } from "../../drives/road-map";
import type { Tick } from "./session";

export const LAP_LIMIT_SECONDS = 150;
const RUN_UP_LIMIT_SECONDS = 30;
/** In metres along the road. Further in one step, the nearest stretch has become another one. */
const SHORT_CUT = 25;

export interface LapSetting {
  map: RoadMap;
  /** Where the lap begins and ends. */
  startAlong: number;
  stepHz: number;
  /** How many steps from that point are wanted, whatever becomes of the lap. */
  clipSteps: number;
}

export interface Lap {
  /** From the start of the run-up. */
  ticks: Tick[];
  /** The first step at or past the start point, and the one after the lap; the same if it never began. */
  first: number;
  end: number;
  lapSeconds: number | null;
}

/** Drives the run-up, one lap, and on to the end of the clip. */
export function driveLap(step: () => Tick, { map, startAlong, stepHz, clipSteps }: LapSetting): Lap {
  const ticks: Tick[] = [];
  /** Metres from the start point, and how many of them the last step covered. */
  let [progress, moved] = [0, 0];
  const drive = (): void => {
    const tick = step();
    const gain = map.locate(tick.state).along - startAlong - progress;
    moved = aroundLoop(gain + map.length / 2, map.length) - map.length / 2;
    progress += moved;
    ticks.push(tick);
  };
  /** The time at which the car passes the mark, or null if it cuts the course or runs out of time. */
  const driveTo = (mark: number, mostSeconds: number): number | null => {
    const lastStep = ticks.length + mostSeconds * stepHz;
    while (progress < mark && ticks.length < lastStep) {
      drive();
      if (Math.abs(moved) > SHORT_CUT) return null;
    }
    return progress < mark ? null : (ticks.length - (progress - mark) / moved) / stepHz;
  };
  drive();
  const started = driveTo(0, RUN_UP_LIMIT_SECONDS);
  const first = ticks.length - 1;
  const finished = started === null ? null : driveTo(map.length, LAP_LIMIT_SECONDS);
  const end = started === null ? first : ticks.length;
  // One second more, for the clip's last commands to arrive.
  while (ticks.length < first + clipSteps + stepHz) drive();
  return { ticks, first, end, lapSeconds: started === null || finished === null ? null : finished - started };
}
