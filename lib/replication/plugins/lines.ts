import { InputError, parseInput } from "@/lib/input-error";
import type { Arrival } from "../state";
import { newDeclarationSchema } from "./declared";
import { checkedPose, pluginFailure, shortened } from "./failure";
import type { Feed, PluginDeclaration, PluginPose } from "./plugin";

// The line protocol of a receiver that is a program. docs/plugins.md lays it out, so it only ever grows at a line's end.

export const DESCRIBE_LINE = "describe\n";

const STATE_ORDER = [
  ...["x", "y", "z", "heading", "pitch", "roll"],
  ...["vx", "vy", "ax", "ay", "yawRate", "steering", "throttle", "brake"],
] as (keyof Arrival["state"])[];
const POSE_ORDER = ["x", "y", "heading", "jump", "z", "pitch", "roll", "steering"];

/** The answer to `describe`. The operator's flag gives the kind. */
export function readDescription(line: string, kind: string, place: string): PluginDeclaration {
  let described: unknown;
  try {
    described = JSON.parse(line.trim());
  } catch {}
  if (typeof described !== "object" || described === null) {
    throw new InputError(`${place}: it must answer "describe" with one line of JSON, and gave "${shortened(line)}"`);
  }
  return parseInput(newDeclarationSchema, { ...described, kind }, place);
}

export function* feedLines({ settings, stepSeconds, steps }: Feed): Generator<string> {
  const pairs = Object.entries(settings).map(([name, value]) => ` ${name}=${value}`);
  yield `start ${stepSeconds}${pairs.join("")}\n`;
  for (const { time, arrivals } of steps) {
    const packets = arrivals.map(
      ({ sentAt, arrivedAt, state }) =>
        `packet ${sentAt} ${arrivedAt} ${STATE_ORDER.map((key) => state[key]).join(" ")}\n`,
    );
    yield `${packets.join("")}step ${time}\n`;
  }
}

/** The answer to `step`. */
export function readPose(line: string, kind: string, time: number): PluginPose {
  const numbers = line.trim().split(/\s+/).map(Number);
  if (numbers.length < 3 || numbers.length > POSE_ORDER.length || !numbers.every(Number.isFinite)) {
    throw pluginFailure(kind, "gave no pose", time, `expected 3 to ${POSE_ORDER.length} numbers, and got "${line}"`);
  }
  const pose = Object.fromEntries(numbers.map((value, index) => [POSE_ORDER[index], value]));
  if (![undefined, 0, 1].includes(pose.jump))
    throw pluginFailure(kind, "gave no pose", time, `the fourth number marks a jump, and must be 0 or 1 in "${line}"`);
  return checkedPose(pose, kind, time);
}
