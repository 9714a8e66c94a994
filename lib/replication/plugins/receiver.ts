import { itemAt } from "@/lib/arrays";
import type { Pose } from "@/lib/clip/clip";
import { InputError, parseInput } from "@/lib/input-error";
import type { Received } from "../run";
import { type Arrival, wrapAngle } from "../state";
import type { Receiver } from "../stepping/receive";
import { type Listener, withRecord } from "../stepping/replicate";
import { receiverSchemaOf } from "./declared";
import { pluginNotLoaded } from "./failure";
import type { FedStep, Feed, LoadedPlugin, PluginDeclaration, PluginPose, PluginSettings } from "./plugin";

/** The plug-in that a recipe's `receiver` names, and its settings with every default. */
export function chosenPlugin<Chosen extends { declared: PluginDeclaration }>(
  receiver: { kind: string },
  plugins: readonly Chosen[] = [],
): { plugin: Chosen; settings: PluginSettings } {
  const plugin = plugins.find(({ declared }) => declared.kind === receiver.kind);
  const loaded = plugins.map(({ declared }) => declared);
  if (!plugin) throw new InputError(pluginNotLoaded(receiver.kind, loaded));
  const { kind, ...settings } = parseInput(
    receiverSchemaOf(plugin.declared),
    receiver,
    `the receiver "${receiver.kind}"`,
  );
  return { plugin, settings: settings as PluginSettings };
}

/** Hands each step on whole, with the packets that came before it. */
export function byStep<Result>(take: (step: FedStep) => Result): Listener<Result> {
  let waiting: Arrival[] = [];
  return {
    receive: (arrival) => void waiting.push(arrival),
    step(time) {
      const arrivals = waiting;
      waiting = [];
      return take({ time, arrivals });
    },
  };
}

/**
 * Makes a plug-in's poses into a receiver's. A plug-in says only that it snapped, and not from where. That is taken to
 * be one more step like its last or, if that was a snap too, a step at the velocity that it then knew.
 */
export function pluginReceiver(draw: (step: FedStep) => PluginPose, stepSeconds: number): Receiver {
  let newest: Arrival | undefined;
  let last: Pose | undefined;
  let expected: Pose | null = null;
  return byStep((step) => {
    for (const arrival of step.arrivals) if (!newest || arrival.sentAt > newest.sentAt) newest = arrival;
    if (!newest) throw new Error("A receiver needs its first packet before its first step.");
    const { state } = newest;
    const drawn = draw(step);
    const { x, y, heading, z = state.z, pitch = state.pitch, roll = state.roll, steering = state.steering } = drawn;
    const pose = { x, y, z, heading, pitch, roll, steering };
    const snappedFrom = drawn.jump ? expected : null;
    expected =
      last && !drawn.jump
        ? { ...pose, x: 2 * x - last.x, y: 2 * y - last.y, heading: heading + wrapAngle(heading - last.heading) }
        : { ...pose, x: x + state.vx * stepSeconds, y: y + state.vy * stepSeconds };
    last = pose;
    return { pose, snappedFrom };
  });
}

/** Has a plug-in play a whole run, and records what it showed. */
export async function receivedBy(
  plugin: LoadedPlugin,
  feed: Feed,
  onShare?: (share: number) => void,
): Promise<Received> {
  onShare?.(0);
  const poses = await plugin.play(feed, onShare);
  let index = 0;
  const { listener, received } = withRecord(pluginReceiver(() => itemAt(poses, index++), feed.stepSeconds));
  for (const { time, arrivals } of feed.steps) {
    for (const arrival of arrivals) listener.receive(arrival);
    listener.step(time);
  }
  return received;
}
