import { itemAt } from "@/lib/arrays";
import { directionOf, distanceBetween, turnBetween } from "@/lib/clip/geometry";
import { normal, type Random } from "@/lib/maths/random";
import { planRace } from "../car/bot";
import type { Physics } from "../car/physics";
import { WHEELBASE } from "../car/vehicle";
import { clamp, magnitude } from "../state";
import { type DriveMoment, DrivenCar, type DrivenClip } from "./driven-car";
import { DRIVEN_VEHICLE, type DriverInput, lockAt } from "./handling";
import { RecordedDrive } from "./recorded-drive";
import { DRIVEN_CAR_LENGTH, DRIVING_HZ, type DrivingTask } from "./task";

export interface BotTraits {
  /** It sees the other cars this late. */
  reactionSeconds: number;
  /** The standard deviation of each of its inputs about what it meant. */
  unsteadiness: number;
  random: Random;
}

const DECISION_STEPS = DRIVING_HZ / 20;
const LOOK_AHEAD = { metres: 5, seconds: 0.6 };
/** The grip, in g, that it takes its bends for. */
const DARING = { follow: 0.7, overtake: 0.75, race: 0.85 };
/** The speed that it adds for each metre of gap too many, and the speed error that floors a pedal. */
const GAP_GAIN = 0.35;
const FULL_PEDAL_ERROR = 3;
/** Lifting off slows it enough for an error of less than this share of that. */
const COASTING_SHARE = 0.4;
const PASSING = { side: 3.2, within: 5 * DRIVEN_CAR_LENGTH };

/** Gives a simulated driver's next input from what it has seen so far. It knows of no delay, and no true car. */
function driverBot(
  clip: DrivenClip,
  car: DrivenCar,
  { reactionSeconds, unsteadiness, random }: BotTraits,
): (moments: readonly DriveMoment[]) => DriverInput {
  const { task, gap } = car.task;
  const { road } = clip.world;
  if (!road) throw new RangeError("A driven clip has a circuit.");
  const plan = planRace(road, { ...DRIVEN_VEHICLE, grip: DARING[task] });
  const shaky = (meant: number): number => meant + unsteadiness * normal(random);
  return (moments) => {
    const { state, speed, along, replicas } = itemAt(moments, moments.length - 1);
    const seen = itemAt(moments, Math.max(0, moments.length - 1 - Math.round(reactionSeconds * DRIVING_HZ)));
    const onLine = plan.line.locate(state).along;
    const isPassing = task !== "follow" && replicas.some((other) => Math.abs(other.along - along) < PASSING.within);
    const ahead = plan.line.at(onLine + LOOK_AHEAD.metres + LOOK_AHEAD.seconds * Math.abs(speed));
    const side = isPassing ? PASSING.side : 0;
    const aim = { x: ahead.x + side * Math.sin(ahead.heading), y: ahead.y - side * Math.cos(ahead.heading) };
    const bearing = turnBetween(state.heading, directionOf(state, aim));
    const angle = Math.atan2(2 * WHEELBASE * Math.sin(bearing), distanceBetween(state, aim));
    const { velocity } = itemAt(seen.replicas, 0);
    const toKeepGap = task === "follow" ? magnitude(velocity.x, velocity.y) + GAP_GAIN * (seen.gap - gap) : Infinity;
    const wanted = Math.max(0, Math.min(toKeepGap, plan.speedAt(onLine + speed / 2)));
    const pedal = shaky((wanted - speed) / FULL_PEDAL_ERROR);
    return {
      steering: clamp(shaky(angle / lockAt(speed)), -1, 1),
      throttle: clamp(pedal + (wanted > 1 ? COASTING_SHARE : 0), 0, 1),
      brake: clamp(-pedal - COASTING_SHARE, 0, 1),
    };
  };
}

/** A whole trial, driven by a bot. */
export function driveAsBot(physics: Physics, clip: DrivenClip, task: DrivingTask, traits: BotTraits): RecordedDrive {
  const drive = new RecordedDrive(new DrivenCar(physics, clip, task));
  const decide = driverBot(clip, drive.car, traits);
  for (let input = drive.car.now.input; !drive.car.isOver; drive.step(input)) {
    if (drive.car.now.step % DECISION_STEPS === 0) input = decide(drive.moments);
  }
  drive.car.free();
  return drive;
}
