import { wrapAngle } from "../../state";
import { at, type Series } from "../../traces/motion/series";
import { defineArtefact } from "../artefact";
import { IN_TURNS, ON_THE_GROUND } from "../demands";
import type { Take } from "../take";

// Each is the quick part of one component of the replica's error. It is read at the log's own frames, since the root mean
// square of samples is the same at any rate, and resampling would blunt it.

/** Overwrites its argument. */
function quickPart({ smoothed }: Take, values: Series): Series {
  const slow = smoothed(smoothed(values));
  for (let frame = 0; frame < values.length; frame++) values[frame] = at(values, frame) - at(slow, frame);
  return values;
}

/** The error along the direction that is so far ahead of the due car and so far to its left. */
function shakingTowards(take: Take, ahead: number, left: number) {
  const { replica, due, facing } = take;
  const errors = new Float64Array(take.time.length);
  const xAt = (frame: number) => ahead * at(facing.cos, frame) - left * at(facing.sin, frame);
  const yAt = (frame: number) => ahead * at(facing.sin, frame) + left * at(facing.cos, frame);
  for (let frame = 0; frame < errors.length; frame++) {
    errors[frame] =
      (at(replica.x, frame) - at(due.x, frame)) * xAt(frame) + (at(replica.y, frame) - at(due.y, frame)) * yAt(frame);
  }
  return { values: quickPart(take, errors), directionAt: (frame: number) => ({ x: xAt(frame), y: yAt(frame), z: 0 }) };
}

const SHAKING = { pooling: "root mean square", growsWith: ON_THE_GROUND } as const;

export const shiver = defineArtefact({
  ...SHAKING,
  key: "shiver",
  label: "Sideways shiver",
  unit: "m",
  description: "The root mean square of quick movement from side to side that the true car does not make.",
  momentUnit: "m",
  limits: { rise: 0.01, moment: 0.05 },
  find: (take) => shakingTowards(take, 0, 1),
});

export const judder = defineArtefact({
  ...SHAKING,
  key: "judder",
  label: "Judder",
  unit: "m",
  description: "The root mean square of quick surges and stalls along the way that the car faces.",
  momentUnit: "m",
  limits: { rise: 0.03, moment: 0.15 },
  find: (take) => shakingTowards(take, 1, 0),
});

export const wobble = defineArtefact({
  ...SHAKING,
  key: "wobble",
  label: "Heading wobble",
  unit: "rad",
  description: "The root mean square of quick turns of the body that the true car does not make.",
  momentUnit: "rad",
  limits: { rise: 0.007, moment: 0.04 },
  growsWith: IN_TURNS,
  needs: "headings",
  find(take) {
    const { replica, due, footage } = take;
    if (!footage.hasHeadings) return null;
    const errors = new Float64Array(take.time.length);
    let error = 0;
    for (let frame = 0; frame < errors.length; frame++) {
      error += wrapAngle(at(replica.heading, frame) - at(due.heading, frame) - error);
      errors[frame] = error;
    }
    return { values: quickPart(take, errors) };
  },
});

const UP = { x: 0, y: 0, z: 1 };

export const bounce = defineArtefact({
  ...SHAKING,
  key: "bounce",
  label: "Bounce",
  unit: "m",
  description: "The root mean square of quick movement up and down that the true car does not make.",
  momentUnit: "m",
  limits: { rise: 0.01, moment: 0.05 },
  growsWith: ["climbing"],
  needs: "heights",
  find(take) {
    const [shown, due] = [take.replica.z, take.due.z];
    if (!shown || !due) return null;
    const errors = new Float64Array(shown.length);
    for (let frame = 0; frame < errors.length; frame++) errors[frame] = at(shown, frame) - at(due, frame);
    return { values: errors.some((error) => error !== 0) ? quickPart(take, errors) : errors, directionAt: () => UP };
  },
});
