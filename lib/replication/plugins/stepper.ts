import { InputError } from "@/lib/input-error";
import { checkedPose, pluginFailure } from "./failure";
import type { FedStep, Feed, Plugin, PluginPose, PluginReceiver } from "./plugin";

// All that a plug-in's own thread needs. It imports little, so that the thread starts quickly.

/** `place` is what an error calls the module. */
export function checkIsPlugin(given: unknown, place: string): void {
  if (typeof Object(given).default?.create === "function")
    throw new InputError(`${place}: this is a whole module. Give its default export.`);
  if (typeof (given as Partial<Plugin> | null | undefined)?.create !== "function") {
    throw new InputError(`${place}: expected a default export with a "kind" and a function "create"`);
  }
}

/** Nothing would wait for an asynchronous function, or hear of its failure. */
function atOnce<Result>(name: string, result: Result): Result {
  if (!(result instanceof Promise)) return result;
  result.catch(() => {});
  throw new TypeError(`"${name}" gave a promise, and cannot be asynchronous`);
}

/** Gives the function that takes a new receiver through one step. Whatever goes wrong names the plug-in and the time. */
export function stepperOf(
  plugin: Plugin,
  { settings, stepSeconds }: Omit<Feed, "steps">,
): (step: FedStep) => PluginPose {
  let receiver: PluginReceiver | undefined;
  const started = (): PluginReceiver => {
    const made = atOnce("create", plugin.create({ ...settings }, { stepSeconds }));
    if (typeof made?.receive === "function" && typeof made.step === "function") return made;
    throw new TypeError('"create" must return an object with the functions "receive" and "step"');
  };
  return ({ time, arrivals }) => {
    let given: unknown;
    try {
      receiver ??= started();
      for (const { sentAt, arrivedAt, state } of arrivals) {
        const { steering, throttle, brake } = state;
        // A copy, since the sender still predicts from its own.
        const packet = { sentAt, arrivedAt, state: { ...state, controls: { steering, throttle, brake } } };
        atOnce("receive", receiver.receive(packet));
      }
      given = atOnce("step", receiver.step(time));
    } catch (cause) {
      throw Object.assign(pluginFailure(plugin.kind, "threw an error", time, String(cause)), { cause });
    }
    return checkedPose(given, plugin.kind, time);
  };
}
