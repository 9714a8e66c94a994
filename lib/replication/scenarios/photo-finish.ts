import { itemAt } from "@/lib/arrays";
import type { CarMotion, World } from "@/lib/clip/clip";
import { type Random, randomStream } from "@/lib/maths/random";
import { quantity, word } from "../declaration";
import { LEAD_IN_LIMIT_SECONDS } from "../drives/drive";
import { roadAlong } from "../drives/loop";
import { stadiumLoop } from "../drives/stadium";
import { declare, YES_OR_NO } from "../measures/measures";
import { replayOf } from "../parts";
import { deliveryFields, leadInSeconds, sender } from "../recipe-fields";
import { compareWithTruth, motionOf, shownTruly } from "../run-cars";
import { AT_REST, type CarState, FULL_TURN, mix } from "../state";
import { loadScheme, unreplicated } from "../stepping/scheme";
import { defineScenario } from "./scenario";

const CARS = ["orange", "blue"] as const;
const ROAD_WIDTH = 14;
const LANE = 1.7;
const BEND_RADIUS = 150;
/** Drawn by the seed, so that the finish falls anywhere between two packets. */
const SECONDS_AFTER_LINE = { least: 1, most: 2 };
/** What a fixed camera frames, in metres from the line. */
const FRAMED = [-45, 20];
const CLEAR_GAP = 7;
const SURGE_PERIODS = { least: 1.5, most: 4 };
/** In metres: a lead any smaller is rounding. */
const DEAD_HEAT = 1e-6;

/** The line is at x = 0, in the middle of a straight that is long enough for the whole race. */
function raceWorld(reach: number): World {
  const loop = stadiumLoop(reach, BEND_RADIUS);
  const road = roadAlong(loop, ROAD_WIDTH);
  const centreLine = road.centreLine.map(({ x, y }) => ({ x, y: y + BEND_RADIUS }));
  return { road: { ...road, centreLine }, obstacles: [] };
}

/** The state at a time from the winner's finish, when this car is `behind` the line. */
function racer(speed: number, surge: number, behind: number, y: number, random: Random): (time: number) => CarState {
  const rate = FULL_TURN / mix(SURGE_PERIODS.least, SURGE_PERIODS.most, random());
  const phase = FULL_TURN * random();
  // A slow car surges less, so that it never stops.
  const swing = Math.min(surge / rate, speed / 2);
  return (time) => ({
    ...AT_REST,
    x: speed * time - behind + (swing / rate) * (Math.sin(rate * time + phase) - Math.sin(phase)),
    y,
    vx: speed + swing * Math.cos(rate * time + phase),
    ax: -swing * rate * Math.sin(rate * time + phase),
  });
}

/** How far `own` is ahead of `other` as it crosses the line, or at the last step if it has not. */
function leadAtLine(own: CarMotion, other: CarMotion): number {
  const leadAt = (step: number): number => itemAt(own.poses, step).x - itemAt(other.poses, step).x;
  const step = own.poses.findIndex(({ x }) => x >= 0);
  if (step <= 0) return leadAt(step === 0 ? 0 : own.poses.length - 1);
  const [before, after] = [itemAt(own.poses, step - 1).x, itemAt(own.poses, step).x];
  return mix(leadAt(step - 1), leadAt(step), before / (before - after));
}

const sideOf = (lead: number): number => (Math.abs(lead) < DEAD_HEAT ? 0 : Math.sign(lead));

export const photoFinish = defineScenario({
  name: "photo-finish",
  description: "Two cars race to the line, and each driver sees only a replica of the other.",
  source: "Gundevia",
  parameters: {
    speed: quantity(
      { title: "Speed", unit: "m/s", description: "Of both cars, on average." },
      { min: 1, max: 150, default: 30 },
    ),
    gap: quantity(
      { title: "Gap", unit: "m", description: "By which the orange car truly wins. Below 0 the blue one does." },
      { min: -200, max: 200, default: 1 },
    ),
    surge: quantity(
      { title: "Surge", unit: "m/s²", description: "Each car's peak acceleration, as it gains and loses by turns." },
      { min: 0, max: 20, default: 0 },
    ),
    leadInSeconds,
    shows: word(
      { title: "Shown as seen by", description: "That driver's own car and the other's replica, or both true cars." },
      ["blue", "orange", "truth"],
    ),
    sender: sender.prefault({ kind: "periodic" }).refine((chosen) => !replayOf(chosen), "only a log has this sender"),
    ...deliveryFields,
  },
  measures: [
    declare(
      "bothClaimWin",
      "Both claim the win",
      YES_OR_NO,
      "Each driver crosses the line ahead of the other's replica.",
    ),
    declare("viewsDisagree", "Views disagree", YES_OR_NO, "The two drivers do not see the same result."),
    declare("orangeViewLead", "Lead, as orange sees it", "m", "Of the orange car, as that driver crosses the line."),
    declare("blueViewLead", "Lead, as blue sees it", "m", "Of the orange car, as the blue driver crosses the line."),
  ],
  showsReplicas: true,
  schemeKeys: ["shows"],
  undisturbed: { shows: "truth" },
  // Orange wins while blue stutters, or blue wins smoothly: that fits a scale of who won and one of quality alike.
  obvious: () => ({
    low: {
      shows: "orange",
      gap: CLEAR_GAP / 2,
      sender: { kind: "periodic", intervalMs: 160 },
      predictor: { kind: "hold" },
      blender: { kind: "snap" },
    },
    high: { gap: -CLEAR_GAP },
  }),
  unused: () => [],
  async prepare(recipe, loader) {
    const { speed, gap, surge, stepHz, seed, shows } = recipe;
    const scheme = await loadScheme(recipe, loader);
    return async () => {
      const lastStep = Math.round(recipe.seconds * stepHz);
      const seconds = lastStep / stepHz;
      const after = mix(SECONDS_AFTER_LINE.least, SECONDS_AFTER_LINE.most, randomStream(seed, "finish")());
      const finishAt = Math.max(seconds / 2, seconds - after - Math.abs(gap) / speed);
      const world = raceWorld(speed * (seconds + LEAD_IN_LIMIT_SECONDS) + Math.abs(gap));
      const pastSteps = LEAD_IN_LIMIT_SECONDS * Math.ceil(stepHz);
      const race = async (index: number) => {
        const name = itemAt(CARS, index);
        const side = index === 0 ? 1 : -1;
        const stateAt = racer(speed, surge, Math.max(0, -side * gap), side * LANE, randomStream(seed, `${name} car`));
        const sample = (from: number, length: number) =>
          Array.from({ length }, (_, step) => stateAt((from + step) / stepHz - finishAt));
        const states = sample(0, lastStep + 1);
        const replicated = await scheme({ world, past: sample(-pastSteps, pastSteps), states }, seed, `${name} `);
        return { name, states, truth: motionOf(states), replicated };
      };
      const [orange, blue] = [await race(0), await race(1)];
      const orangeViewLead = leadAtLine(orange.truth, blue.replicated.replica);
      const blueViewLead = -leadAtLine(blue.truth, orange.replicated.replica);
      const remote = shows === "orange" ? blue : orange;
      const asSeen = shows === "truth" ? unreplicated(remote) : remote.replicated;
      const seen = compareWithTruth(remote.states, asSeen, 1 / stepHz);
      return {
        measures: {
          bothClaimWin: sideOf(orangeViewLead) > 0 && sideOf(blueViewLead) < 0,
          viewsDisagree: sideOf(orangeViewLead) !== sideOf(blueViewLead),
          orangeViewLead,
          blueViewLead,
          ...seen.measures,
        },
        film: () => ({
          world,
          cars: [orange, blue].map((car) => {
            const name = car === orange ? "Orange car" : "Blue car";
            return car === remote ? { ...seen.car, name } : shownTruly(name, car.truth);
          }),
          staging: { followed: shows === "blue" ? 1 : 0, area: FRAMED.map((x) => ({ x, y: 0 })) },
        }),
      };
    };
  },
});
