export const TASKS = ["follow", "overtake", "race"] as const;

/** All that a driver's browser is told of a trial, beside its clip. */
export interface DrivingTask {
  task: (typeof TASKS)[number];
  /** From bumper to bumper: the gap to keep, or to start from. */
  gap: number;
  /** How many steps an input takes to reach the car. */
  waitSteps: number;
}

/** Short enough that every frame takes a step, on screens of up to 200 Hz. */
export const DRIVING_HZ = 200;

/** The length at which the cars are drawn, and at which they touch. */
export const DRIVEN_CAR_LENGTH = 4.5;

export const PRACTICE_TRIES = 3;
