/** Shared memory in which a simulating thread says how its present run is going, and can be asked to give it up. */
export type Pace = Float64Array<SharedArrayBuffer>;

const [BEGAN, SHARE, IS_UNWANTED, PROGRAM] = [0, 1, 2, 3];

export function newPace(): Pace {
  return new Float64Array(new SharedArrayBuffer(4 * Float64Array.BYTES_PER_ELEMENT));
}

/** A share of 0 begins a run. */
export function reportPace(pace: Pace, share: number): void {
  if (pace[IS_UNWANTED]) throw new Error("The run was given up.");
  if (share === 0) pace[BEGAN] = Date.now();
  pace[SHARE] = share;
}

/** The task fails at its next step. Unlike a signal, this keeps the thread, with all that it has compiled. */
export function giveUpRun(pace: Pace): void {
  pace[IS_UNWANTED] = 1;
}

/** The process id of the plug-in's program that the run is waiting for, or 0. */
export function reportProgram(pace: Pace, id: number): void {
  pace[PROGRAM] = id;
}

/** Ending a thread does not end a program that it started. */
export function endProgram(pace: Pace): void {
  try {
    if (pace[PROGRAM]) process.kill(pace[PROGRAM], "SIGKILL");
  } catch {
    // It has ended by itself.
  }
}

/** The first moments of a run go on compiling, and say little about the rest. */
const SETTLING_SECONDS = 0.4;

export interface RunTimes {
  /** 0 while the run waits for a thread. */
  elapsedSeconds: number;
  /** Null until it can be told. */
  wholeSeconds: number | null;
}

export function readPace(pace: Pace): RunTimes {
  const [began, share] = [pace[BEGAN], pace[SHARE]];
  const elapsedSeconds = began ? (Date.now() - began) / 1000 : 0;
  return { elapsedSeconds, wholeSeconds: share && elapsedSeconds > SETTLING_SECONDS ? elapsedSeconds / share : null };
}
