/** What driving asks of netcode, each with the amount that is too gentle to tell from none, in metres, radians and seconds. */
export const GENTLE = { acceleration: 1, jerk: 2, speed: 3, turning: 0.05, climbing: 0.3 };

export type Demand = keyof typeof GENTLE;

/** Errors of position follow one of these, according to the predictor's order. */
export const ON_THE_GROUND: Demand[] = ["acceleration", "jerk", "speed"];
export const IN_TURNS: Demand[] = ["turning", "jerk"];
