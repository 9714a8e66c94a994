import type { Point } from "@/lib/clip/clip";
import { distanceBetween, shifted } from "@/lib/clip/geometry";
import { normal, type Random } from "@/lib/maths/random";
import type { Predict } from "../../predictors/predictor";
import { type CarState, FULL_TURN, mix } from "../../state";
import type { Delivery } from "../../stepping/link";
import { cutOff, guessGoal, type Hunt, intercept, looksAhead, SCATTER, type Strategy } from "./strategies";

export interface ChaserSettings extends Hunt {
  strategy: Strategy;
  movementRadius: number;
  aimError: number;
  stepHz: number;
  predict: Predict;
  compensateLatency: boolean;
  /** Draws offsets and nothing else, so that scattering within no radius changes nothing. */
  random: Random;
}

/** What a chaser knows at a step. */
export interface ChaserView {
  step: number;
  self: CarState;
  /** The quarry, if it is in sight. */
  seen: CarState | null;
  /** The newest announcement to have arrived. */
  told: Delivery<CarState> | undefined;
}

export interface ChaserPlan {
  /** Null with nowhere to go. */
  aim: Point | null;
  /** The announcement that it is acting on. */
  announced: Point | null;
}

const NO_PLAN: ChaserPlan = { aim: null, announced: null };

export function createChaser(settings: ChaserSettings): (view: ChaserView) => ChaserPlan {
  const { field, strategy, speed, stepHz, random } = settings;
  const goals = guessGoal(field);
  const [least, most] = SCATTER[strategy] ?? [0, 0];
  const patienceSteps = (field.span / speed) * stepHz;
  /** A trip lasts until the chaser arrives or sees the quarry, and keeps one offset throughout. */
  let offset: Point | null = null;
  let spentUpTo = -1;

  const drawOffset = (): Point => {
    const error = { x: settings.aimError * normal(random), y: settings.aimError * normal(random) };
    return shifted(error, FULL_TURN * random(), settings.movementRadius * mix(least, most, random()));
  };
  const lead = (self: Point, quarry: CarState, age: number, goal?: Point): Point => {
    if (!looksAhead(strategy)) return quarry;
    const forecast = settings.predict(quarry);
    if (goal) return cutOff(settings, self, forecast(age), goal);
    return intercept(settings, self, (seconds) => forecast(age + seconds));
  };

  return ({ step, self, seen, told }) => {
    if (told) goals.observe(told.content, told.sentStep / stepHz);
    if (seen) {
      goals.observe(seen, step / stepHz);
      [offset, spentUpTo] = [null, told?.sentStep ?? spentUpTo];
      return { aim: field.locate(lead(self, seen, 0), self), announced: null };
    }
    if (!told || told.sentStep <= spentUpTo) return NO_PLAN;
    offset ??= drawOffset();
    const age = (step - (settings.compensateLatency ? told.sentStep : told.arrivedStep)) / stepHz;
    const { x, y } = lead(self, told.content, age, strategy === "infer-goal" ? goals.goal() : undefined);
    const aim = field.locate({ x: x + offset.x, y: y + offset.y }, self);
    if (distanceBetween(self, aim) <= field.reach || step - told.arrivedStep > patienceSteps) {
      [offset, spentUpTo] = [null, told.sentStep];
    }
    return { aim, announced: told.content };
  };
}
