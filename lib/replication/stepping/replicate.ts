import { itemAt } from "@/lib/arrays";
import { distanceBetween } from "@/lib/clip/geometry";
import type { DrawnPose } from "../blenders/blender";
import type { Received } from "../run";
import { type CarState, poseOf, wrapAngle } from "../state";
import type { Link } from "./link";
import type { Packet } from "./packet";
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

export type SentPacket = Packet & { arrivedAt: number | null };

function record({ replica, jumpLengths }: Received, { pose, snappedFrom }: DrawnPose): void {
  const step = replica.poses.push(poseOf(pose)) - 1;
  if (step === 0 || !snappedFrom) return;
  const length = distanceBetween(snappedFrom, pose);
  if (!(Math.max(length, Math.abs(wrapAngle(pose.heading - snappedFrom.heading))) > SMALLEST_JUMP)) return;
  jumpLengths.push(length);
  // Between two marks in a row a player holds the car still, which would show a slight snap as a whole step's travel.
  const isSlight = length < distanceBetween(itemAt(replica.poses, step - 1), pose) / 2;
  if (!isSlight || (replica.jumps.at(-1) ?? 0) !== step - 1) replica.jumps.push(step);
}

/**
 * Steps senders, links and a receiver through the stretches in turn. The last is the clip, which begins at time 0 and
 * alone is recorded. The receiver has the very first packet at once, as though it had joined earlier.
 */
export function replicate(
  stretches: readonly Leg[],
  receiver: Receiver,
  stepHz: number,
): Received & { sent: SentPacket[] } {
  const received: Received = { replica: { poses: [], jumps: [] }, jumpLengths: [] };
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
      const shown = receiver.step(step / stepHz);
      if (step++ >= 0) record(received, shown);
    }
  }
  return { ...received, sent };
}
