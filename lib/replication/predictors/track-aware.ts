import { shifted } from "@/lib/clip/geometry";
import { quantity } from "../declaration";
import { mapRoad, type RoadMap } from "../drives/road-map";
import { type CarState, magnitude, mixPoses } from "../state";
import { timeMoving, turnAndAccelerate, WALKING_PACE } from "./extrapolate";
import { compensateLatency, definePredictor, type Forecast } from "./predictor";

/** A car more than 45° across the road is not following it. */
const LEAST_ALIGNMENT = Math.SQRT1_2;
/** Near the centre of a bend, distances along the road stretch without limit. */
const LEAST_LANE_SCALE = 0.25;

/** Keeps the car's speed and acceleration along the road, and lets its drift across the road die away. */
function alongRoad(sent: CarState, map: RoadMap, width: number, driftSeconds: number): Forecast | null {
  const place = map.locate(sent);
  const here = map.at(place.along);
  const [cos, sin] = [Math.cos(here.heading), Math.sin(here.heading)];
  const speed = magnitude(sent.vx, sent.vy);
  const forwards = sent.vx * cos + sent.vy * sin;
  const drift = sent.vy * cos - sent.vx * sin;
  const laneScale = 1 - here.curvature * place.left;
  const following = speed >= WALKING_PACE && Math.abs(forwards) >= LEAST_ALIGNMENT * speed;
  if (!following || Math.abs(place.left) > width / 2 || laneScale < LEAST_LANE_SCALE) return null;
  const acceleration = (sent.vx * sent.ax + sent.vy * sent.ay) / speed;
  const origin = shifted(here, here.heading, 0, place.left);
  return (age) => {
    const time = timeMoving(speed, acceleration, age);
    const road = map.at(place.along + (forwards / laneScale) * time * (1 + (acceleration * time) / (2 * speed)));
    const fading = Math.exp(-Math.max(time, 0) / driftSeconds);
    const left = place.left + drift * (time < 0 ? time : driftSeconds * (1 - fading));
    const point = shifted(road, road.heading, 0, left);
    const speedShare = 1 + (acceleration * time) / speed;
    const yawRate = (road.curvature * forwards * speedShare) / laneScale;
    const inWorld = (ahead: number, across: number) => shifted({ x: 0, y: 0 }, road.heading, ahead, across);
    const velocity = inWorld(forwards * speedShare, time === age ? drift * fading : 0);
    const change = inWorld(time === age ? Math.sign(forwards) * acceleration : 0, yawRate * forwards * speedShare);
    return {
      ...sent,
      x: sent.x + point.x - origin.x,
      y: sent.y + point.y - origin.y,
      heading: sent.heading + road.heading - here.heading,
      vx: velocity.x,
      vy: velocity.y,
      ax: change.x,
      ay: change.y,
      yawRate,
    };
  };
}

export const trackAware = definePredictor({
  kind: "track-aware",
  description: "Starts as turn-accel and hands over to following the road. Off the road, it stays turn-accel.",
  source: "Ghostlap, after Chen and Liu's idea",
  parameters: {
    compensateLatency,
    handOverMs: quantity(
      { title: "Hand-over", unit: "ms", description: "The age at which the map has wholly taken over." },
      { min: 1, max: 10_000, default: 1500 },
    ),
    driftMs: quantity(
      { title: "Drift time", unit: "ms", description: "The time constant with which drift across the road dies away." },
      { min: 1, max: 10_000, default: 1000 },
    ),
  },
  reads: ["velocity", "acceleration", "yawRate"],
  create({ handOverMs, driftMs }, { world: { road } }) {
    if (!road) return turnAndAccelerate;
    const map = mapRoad(road);
    return (sent) => {
      const unaided = turnAndAccelerate(sent);
      const mapped = alongRoad(sent, map, road.width, driftMs / 1000);
      if (!mapped) return unaided;
      return (age) => {
        const share = Math.min(Math.abs(age * 1000) / handOverMs, 1);
        const [from, to] = [unaided(age), mapped(age)];
        return { ...to, ...mixPoses(from, to, share) };
      };
    };
  },
});
