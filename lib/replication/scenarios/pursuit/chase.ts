import { itemAt } from "@/lib/arrays";
import type { Point } from "@/lib/clip/clip";
import { directionOf } from "@/lib/clip/geometry";
import { type Random, randomStream } from "@/lib/maths/random";
import { type CarState, FULL_TURN } from "../../state";
import type { Delivery } from "../../stepping/link";
import { type Network, usualLatency } from "../../stepping/network";
import { createInbox } from "../inbox";
import { type ChaserPlan, type ChaserSettings, createChaser } from "./chaser";
import { apart, type PursuitField } from "./field";
import { blocksSight } from "./obstacles";
import { quarryIntent } from "./quarry";
import { placeAgents } from "./starts";

export interface ChaseSettings
  extends Pick<ChaserSettings, "field" | "strategy" | "aimError" | "stepHz" | "predict" | "compensateLatency"> {
  seed: number;
  lastStep: number;
  chasers: number;
  radiusScale: number;
  network: Network;
  rules: Record<"sight" | "chaserSpeed" | "quarrySpeed" | "captureDistance" | "announceMs", number> & { idle: string };
}

/** How things stand as a step begins, and what each chaser then resolves to do. */
export interface ChaseStep {
  quarry: CarState;
  chasers: CarState[];
  plans: ChaserPlan[];
}

export interface Announcement {
  sentStep: number;
  /** At the first of the others to get it; null if none did. */
  arrivedStep: number | null;
  quarry: CarState;
}

export interface Chase {
  /** Up to the ending, which has no plans. */
  frames: ChaseStep[];
  ending: "caught" | "escaped" | "time";
  announcements: Announcement[];
  /** For each announcement acted on, how far the quarry had moved from it when it arrived. */
  staleness: number[];
  movementRadius: number;
}

/** Keeps a heading, and now and then takes a new one. It draws at every step, so that its luck is always the same. */
function wanderer(
  { wanderSeconds }: PursuitField,
  stepHz: number,
  random: Random,
): (heading: number, idle: boolean) => number {
  const chance = 1 - Math.exp(-1 / (stepHz * wanderSeconds));
  let kept: number | undefined;
  return (heading, idle) => {
    const [turns, towards] = [random() < chance, FULL_TURN * random()];
    kept = idle ? (turns ? towards : (kept ?? heading)) : undefined;
    return kept ?? heading;
  };
}

/** At each step all chasers look and announce, then they move, and then the quarry looks and moves. */
export function runChase(settings: ChaseSettings): Chase {
  const { field, rules, stepHz, seed, network } = settings;
  const stream = (purpose: string): Random => randomStream(seed, purpose);
  const sees = (from: Point, to: Point): boolean =>
    apart(field, from, to) <= rules.sight &&
    !field.obstacles.some((each) =>
      blocksSight({ ...each, ...field.locate(each, from) }, from, field.locate(to, from)),
    );
  const latencySteps = Math.round(usualLatency(network) * stepHz);
  const movementRadius = (settings.radiusScale * rules.quarrySpeed * latencySteps) / stepHz;
  const announceSteps = Math.round((rules.announceMs * stepHz) / 1000);

  const { goal, ...start } = placeAgents(field, settings.chasers, rules, stream("starts"));
  let { quarry, chasers } = start;
  const team = chasers.map((_, index) => ({
    plan: createChaser({
      ...settings,
      speed: rules.chaserSpeed,
      quarrySpeed: rules.quarrySpeed,
      movementRadius,
      random: stream(`chaser ${index} offsets`),
    }),
    wander: wanderer(field, stepHz, stream(`chaser ${index} wandering`)),
    inbox: createInbox<CarState>(network, stepHz, stream(`chaser ${index} network`), Math.round),
    announcedAt: -Infinity,
  }));
  const fleeing = { field, speed: rules.quarrySpeed, sight: rules.sight, goal, roams: rules.idle === "roam" };
  const roam = wanderer(field, stepHz, stream("quarry wandering"));
  const chase: Chase = { frames: [], ending: "time", announcements: [], staleness: [], movementRadius };
  const isCaught = (): boolean => chasers.some((chaser) => apart(field, chaser, quarry) <= rules.captureDistance);

  const announce = (step: number, chaser: number): void => {
    const member = itemAt(team, chaser);
    if (step - member.announcedAt < announceSteps) return;
    member.announcedAt = step;
    const arrivals = team.flatMap((other) => (other === member ? [] : (other.inbox.send(quarry, step) ?? [])));
    const arrivedStep = arrivals.length > 0 ? Math.min(...arrivals) : null;
    chase.announcements.push({ sentStep: step, arrivedStep, quarry });
  };
  const hear = (step: number, told: Delivery<CarState> | undefined): typeof told => {
    if (told?.arrivedStep === step) chase.staleness.push(apart(field, told.content, quarry));
    return told;
  };

  for (let step = 0; step < settings.lastStep && chase.ending === "time"; step++) {
    const sighted = chasers.map((chaser) => sees(chaser, quarry));
    for (const [index, seen] of sighted.entries()) if (seen) announce(step, index);
    const plans = team.map(({ plan, inbox }, index) =>
      plan({
        step,
        self: itemAt(chasers, index),
        seen: sighted[index] ? quarry : null,
        told: hear(step, inbox.newest(step)),
      }),
    );
    chase.frames.push({ quarry, chasers, plans });
    chasers = chasers.map((self, index, all) => {
      const { aim } = itemAt(plans, index);
      const heading = itemAt(team, index).wander(aim ? directionOf(self, aim) : self.heading, !aim);
      return field.move(self, { heading, speed: rules.chaserSpeed }, all.toSpliced(index, 1));
    });
    if (!isCaught()) {
      const intent = quarryIntent(
        fleeing,
        quarry,
        chasers.filter((chaser) => sees(quarry, chaser)),
      );
      const heading = roam(intent?.heading ?? quarry.heading, !intent);
      quarry = field.move(quarry, { speed: rules.quarrySpeed, ...intent, heading }, []);
    }
    if (isCaught()) chase.ending = "caught";
    else if (goal && apart(field, quarry, goal) <= Math.max(field.reach, rules.quarrySpeed / stepHz))
      chase.ending = "escaped";
  }
  chase.frames.push({ quarry, chasers, plans: [] });
  return chase;
}
