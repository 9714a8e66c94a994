import { itemAt } from "@/lib/arrays";
import type { CarMotion, Point } from "@/lib/clip/clip";
import { distanceBetween } from "@/lib/clip/geometry";
import { largest } from "../../measures/measures";
import type { Zone } from "../../run";
import { motionOf, shownTruly } from "../../run-cars";
import type { CarState } from "../../state";
import type { Played } from "../scenario";
import type { Chase, ChaseSettings, ChaseStep } from "./chase";
import { apart, type PursuitField } from "./field";

/** As shares of the field's span. */
const MARKER_RADIUS = { announcement: 0.012, aim: 0.008 };

/** Once it is over everyone brakes, and the clip runs on to its length. */
function withAftermath({ frames, ending }: Chase, field: PursuitField, lastStep: number): ChaseStep[] {
  const all = [...frames];
  while (all.length <= lastStep) {
    const { quarry, chasers } = itemAt(all, all.length - 1);
    const halt = (car: CarState, index: number, cars: CarState[]): CarState => {
      const intent = { heading: car.heading, speed: 0, leaving: car === quarry && ending === "escaped" };
      return field.move(car, intent, cars.toSpliced(index, 1));
    };
    const halted = [quarry, ...chasers].map(halt);
    all.push({ quarry: itemAt(halted, 0), chasers: halted.slice(1), plans: [] });
  }
  return all;
}

/** Crossing the edge of a wrapped world is a jump to the other side. */
function motionIn(field: PursuitField, states: readonly CarState[]): CarMotion {
  const wraps = (state: CarState, step: number): boolean =>
    distanceBetween(state, states[step - 1] ?? state) > field.span / 2;
  return { ...motionOf(states), jumps: states.flatMap((state, step) => (wraps(state, step) ? step : [])) };
}

export function filmChase(chase: Chase, settings: ChaseSettings, bytes: number): ReturnType<Played["film"]> {
  const { field, stepHz } = settings;
  const frames = withAftermath(chase, field, settings.lastStep);
  const zone = (
    kind: Zone["kind"],
    car: number,
    radius: number,
    at: (frame: ChaseStep) => Point | null | undefined,
  ): Zone => ({
    kind,
    car,
    radius,
    centres: frames.map((frame) => {
      const point = at(frame);
      return point ? { x: point.x, y: point.y } : null;
    }),
  });
  const chasers = Array.from({ length: settings.chasers }, (_, index) => {
    const motion = motionIn(
      field,
      frames.map((frame) => itemAt(frame.chasers, index)),
    );
    const car = shownTruly(`Chaser ${index + 1}`, motion);
    const announced = ({ plans }: ChaseStep) => plans[index]?.announced;
    const zones = [
      zone("sight", index + 1, settings.rules.sight, (frame) => frame.chasers[index]),
      zone("announcement", index + 1, MARKER_RADIUS.announcement * field.span, announced),
      zone("radius", index + 1, chase.movementRadius, announced),
      zone("aim", index + 1, MARKER_RADIUS.aim * field.span, ({ plans }) => plans[index]?.aim),
    ];
    return { car, zones };
  });
  const exits = field.exits.map((exit) => zone("exit", 0, field.reach, () => exit));
  const quarry = shownTruly(
    "Quarry",
    motionIn(
      field,
      frames.map((frame) => frame.quarry),
    ),
  );
  const packets = chase.announcements.map(({ sentStep, arrivedStep, quarry: { x, y, heading } }) => {
    const arrivedAt = arrivedStep === null ? null : arrivedStep / stepHz;
    return { sentAt: sentStep / stepHz, arrivedAt, x, y, heading, bytes };
  });
  const errors = frames.map((frame) =>
    largest(frame.plans.flatMap(({ announced }) => (announced ? apart(field, announced, frame.quarry) : []))),
  );
  return {
    world: field.world,
    staging: field.staging,
    cars: [{ ...quarry, packets, errors }, ...chasers.map(({ car }) => car)],
    zones: [...chasers.flatMap(({ zones }) => zones), ...exits].filter(({ radius }) => radius > 0),
  };
}
