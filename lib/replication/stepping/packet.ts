import { z } from "zod";
import { quantity } from "../declaration";
import { type CarState, FULL_TURN, type PacketField, wrapAngle } from "../state";

function resolution(title: string, unit: string, applies: string, max: number) {
  return quantity(
    { title, unit, description: `Rounds ${applies}. 0 sends 32-bit floats.` },
    { min: 0, max, default: 0 },
  );
}

export const packetSchema = z
  .strictObject({
    positionResolution: resolution("Position resolution", "m", "positions", 100),
    velocityResolution: resolution("Velocity resolution", "m/s", "velocities, and accelerations in m/s²", 100),
    angleResolution: resolution("Angle resolution", "rad", "angles, and yaw rates in rad/s", 1),
    worldSize: quantity(
      { title: "World size", unit: "m", description: "The range that a rounded position is given bits for." },
      { min: 1, max: 1e7, default: 4096 },
    ),
    headerBytes: quantity(
      { title: "Header", unit: "bytes", description: "Added to each packet. UDP over IPv4 takes 28." },
      { min: 0, max: 1500, default: 28 },
    ),
  })
  .meta({ title: "Packet", description: "How values are rounded for sending, and what a packet weighs." });

export type PacketSettings = z.output<typeof packetSchema>;

/** No finer than a float could send, which also keeps the division below finite. */
const FINEST_RESOLUTION = 1e-9;

function rounder(step: number): (value: number) => number {
  return step < FINEST_RESOLUTION ? (value) => value : (value) => Math.round(value / step) * step;
}

/** Gives the state as the receiver reads it. */
export function quantiser(settings: PacketSettings): (state: CarState) => CarState {
  const position = rounder(settings.positionResolution);
  const velocity = rounder(settings.velocityResolution);
  const angle = rounder(settings.angleResolution);
  return (state) => ({
    x: position(state.x),
    y: position(state.y),
    z: position(state.z),
    heading: angle(wrapAngle(state.heading)),
    pitch: angle(state.pitch),
    roll: angle(state.roll),
    steering: angle(state.steering),
    vx: velocity(state.vx),
    vy: velocity(state.vy),
    ax: velocity(state.ax),
    ay: velocity(state.ay),
    yawRate: angle(state.yawRate),
    throttle: state.throttle,
    brake: state.brake,
  });
}

const FLOAT_BITS = 32;
const TIMESTAMP_BITS = 32;
const PEDAL_BITS = 8;
const VELOCITY_RANGE = 256;
const YAW_RATE_RANGE = 2 * FULL_TURN;

function bitsFor(range: number, step: number): number {
  return Math.min(FLOAT_BITS, Math.ceil(Math.log2(range / step + 1)));
}

/** A header, a timestamp, the pose and the given fields, packed bit by bit. */
export function packetBytes(settings: PacketSettings, fields: Iterable<PacketField>): number {
  const velocityBits = 2 * bitsFor(VELOCITY_RANGE, settings.velocityResolution);
  const fieldBits: Record<PacketField, number> = {
    velocity: velocityBits,
    acceleration: velocityBits,
    yawRate: bitsFor(YAW_RATE_RANGE, settings.angleResolution),
    controls: 2 * PEDAL_BITS,
  };
  let bits = TIMESTAMP_BITS + 3 * bitsFor(settings.worldSize, settings.positionResolution);
  bits += 4 * bitsFor(FULL_TURN, settings.angleResolution);
  for (const field of new Set(fields)) bits += fieldBits[field];
  return settings.headerBytes + Math.ceil(bits / 8);
}
