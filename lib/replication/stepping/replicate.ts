import { itemAt } from "@/lib/arrays";
import { distanceBetween } from "@/lib/clip/geometry";
import type { DrawnPose } from "../blenders/blender";
import type { Received } from "../run";
import type { Packet } from "../state";
import { type Arrival, type CarState, poseOf, wrapAngle } from "../state";
import type { Link } from "./link";
import type { Receiver } from "./receive";
import type { Sender } from "./send";

/** In metres or radians: a correction any smaller is rounding. */
const SMALLEST_JUMP = 1e-6;

/** A part of a drive, with a sender and a link of its own. What is in flight when it ends still arrives. */
export interface Leg {
  states: readonly CarState[];
  sender: Sender;
  link: Link<Packet>;
}

/** Whatever is at the far end of a link: a receiver, or something that stands in for one. */
export interface Listener<Result = void> {
  receive(arrival: Arrival): void;
  step(time: number): Result;
}

export type SentPacket = Packet & { arrivedAt: number | null };

/** Null unless the replica snapped, in position or heading. */
export function snapLength({ pose, snappedFrom }: DrawnPose): number | null {
  if (!snappedFrom) return null;
  const length = distanceBetween(snappedFrom, pose);
  return Math.max(length, Math.abs(wrapAngle(pose.heading - snappedFrom.heading))) > SMALLEST_JUMP ? length : null;
}

function record({ replica, jumpLengths }: Received, shown: DrawnPose): void {
  const { pose } = shown;
  const step = replica.poses.push(poseOf(pose)) - 1;
  const length = snapLength(shown);
  if (step === 0 || length === null) return;
  jumpLengths.push(length);
  // Between two marks in a row a player holds the car still, which would show a slight snap as a whole step's travel.
  const isSlight = length < distanceBetween(itemAt(replica.poses, step - 1), pose) / 2;
  if (!isSlight || (replica.jumps.at(-1) ?? 0) !== step - 1) replica.jumps.push(step);
}

/** Keeps what a receiver shows from time 0. */
export function withRecord(receiver: Receiver): { listener: Listener; received: Received } {
  const received: Received = { replica: { poses: [], jumps: [] }, jumpLengths: [] };
  const step = (time: number): void => {
    const shown = receiver.step(time);
    if (time >= 0) record(received, shown);
  };
  return { listener: { receive: (arrival) => receiver.receive(arrival), step }, received };
}

/**
 * Steps senders, links and a receiver through the stretches in turn, and gives the packets of the last. That is the clip,
 * which begins at time 0. The receiver has the very first packet at once, as though it had joined earlier.
 */
export function replicate(stretches: readonly Leg[], receiver: Listener, stepHz: number): SentPacket[] {
  const sent: SentPacket[] = [];
  let step = 0 - stretches.slice(0, -1).reduce((steps, { states }) => steps + states.length, 0);
  let start: Packet | undefined;
  for (const { states, sender, link } of stretches) {
    for (const truth of states) {
      const packet = sender.step(truth);
      if (packet) {
        const delivery = link.send(packet, step);
        const { sentAt, state } = packet;
        const arrivedAt = delivery && sentAt + delivery.delay;
        if (step >= 0) sent.push({ sentAt, arrivedAt, state });
        if (!start) receiver.receive({ sentAt, arrivedAt: arrivedAt ?? sentAt, state });
        start ??= packet;
      }
      for (const { link: each } of stretches) {
        for (const { content, delay } of each.step(step)) {
          const { sentAt, state } = content;
          if (content !== start) receiver.receive({ sentAt, arrivedAt: sentAt + delay, state });
        }
      }
      receiver.step(step++ / stepHz);
    }
  }
  return sent;
}
