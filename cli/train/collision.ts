import { distanceBetween, turnBetween } from "@/lib/clip/geometry";
import { randomStream } from "@/lib/maths/random";
import { loadPhysics } from "@/lib/replication/car/physics";
import { CAR_STEP_SECONDS } from "@/lib/replication/car/vehicle";
import { castBox, type Impact } from "@/lib/replication/collisions/contact";
import { type Crash, crash } from "@/lib/replication/collisions/crash";
import {
  asSliding,
  networkResponder,
  REBOUND_MIRROR,
  REBOUND_SECONDS,
  RESPONSE_SECONDS,
  reboundExample,
  SLIDE_SECONDS,
} from "@/lib/replication/collisions/networks";
import { collision } from "@/lib/replication/drives/collision";
import { MODEL_HEADER } from "@/lib/replication/learned/model";
import { MOTION_MIRROR, motionExample } from "@/lib/replication/learned/motion";
import { parabola } from "@/lib/replication/predictors/extrapolate";
import { type Motion, mix } from "@/lib/replication/state";
import { reportProgress } from "../progress";
import { holdOut, pickAtRandom, SHORTEST_AGE, type Trainer } from "./trainer";

const DEFAULT_CRASHES = 1000;
/** Touches closer together than this, in seconds, are one impact. */
const SAME_IMPACT = 0.1;
const SECONDS_RECORDED = RESPONSE_SECONDS + REBOUND_SECONDS;
const REPORTED_AGES = [0.1, 0.25, 0.5, 1];

/** The first impact and any later ones, as a receiver's box cast would find them. */
function impactsIn({ obstacle, stateAt }: Crash): Impact[] {
  const impacts: Impact[] = [];
  let lastTouch = -Infinity;
  for (let time = 0; time < RESPONSE_SECONDS; time += CAR_STEP_SECONDS) {
    const state = stateAt(time);
    const impact = castBox(parabola(time === 0 ? state : asSliding(state)), 0, CAR_STEP_SECONDS, [obstacle]);
    if (!impact) continue;
    if (time - lastTouch > SAME_IMPACT) impacts.push({ ...impact, time });
    lastTouch = time;
  }
  return impacts;
}

export const trainCollision: Trainer = async (training, fit) => {
  const { mass, power, grip, seed, drives = DEFAULT_CRASHES } = training;
  const physics = await loadPhysics();
  const launch = collision.schema.parse({ kind: "collision", mass, power, grip });
  const { taught, unseen } = holdOut(
    Array.from({ length: drives }, (_, index) => {
      const crashed = crash(physics, launch, randomStream(seed, `training crash ${index}`), SECONDS_RECORDED);
      reportProgress(index + 1, drives, "collisions");
      return { stateAt: crashed.stateAt, impacts: impactsIn(crashed) };
    }),
  );
  const impactsOf = (crashes: typeof taught) =>
    crashes.flatMap(({ stateAt, impacts }) => impacts.map((impact) => ({ impact, stateAt })));
  const taughtImpacts = impactsOf(taught);
  const random = randomStream(seed, "examples");
  const networks = {
    collision: await fit({
      name: "collision",
      mirror: REBOUND_MIRROR,
      drawExample() {
        const { impact, stateAt } = pickAtRandom(taughtImpacts, random);
        const age = mix(SHORTEST_AGE, REBOUND_SECONDS, random());
        return reboundExample(impact, stateAt(impact.time + age), age);
      },
    }),
    sliding: await fit({
      name: "sliding",
      mirror: MOTION_MIRROR,
      drawExample() {
        // The sliding network cannot see the obstacle, so it is taught only stretches that have no impact.
        for (;;) {
          const { stateAt, impacts } = pickAtRandom(taught, random);
          const time = mix(SHORTEST_AGE, RESPONSE_SECONDS, random());
          const age = mix(SHORTEST_AGE, Math.min(SLIDE_SECONDS, SECONDS_RECORDED - time), random());
          if (impacts.some((impact) => impact.time > time - SHORTEST_AGE && impact.time < time + age)) continue;
          return motionExample("residual", asSliding(stateAt(time)), stateAt(time + age), age);
        }
      },
    }),
  };
  const { rebound } = networkResponder(networks);
  const tested = impactsOf(unseen).filter(({ impact }) => impact.time === 0);
  const row = (name: string, error: (predicted: Motion, truth: Motion) => number) => [
    name,
    ...REPORTED_AGES.map((age) => {
      const sum = tested.reduce((total, { impact, stateAt }) => total + error(rebound(impact)(age), stateAt(age)), 0);
      return (sum / tested.length).toFixed(3);
    }),
  ];
  return {
    model: { ...MODEL_HEADER, kind: "collision", training, ...networks },
    report: [
      ["Mean error after unseen impacts", ...REPORTED_AGES.map((age) => `${age * 1000} ms`)],
      row("position (m)", distanceBetween),
      row("heading (rad)", (predicted, truth) => Math.abs(turnBetween(predicted.heading, truth.heading))),
    ],
  };
};
