import { InputError, parseInput } from "@/lib/input-error";
import { newDeclarationSchema } from "./declared";
import { checkedPose, pluginFailure } from "./failure";
import type { FedStep, Feed, LoadedPlugin, Plugin, PluginDeclaration, PluginPose, PluginReceiver } from "./plugin";

/** Checks a module's default export. `place` is what an error calls it. */
export function declarationOf(plugin: unknown, place: string): PluginDeclaration {
  if (typeof (plugin as Partial<Plugin> | null | undefined)?.create !== "function") {
    throw new InputError(`${place}: expected a default export with a "kind" and a function "create"`);
  }
  return parseInput(newDeclarationSchema, plugin, place);
}

/** Gives the function that takes a new receiver through one step. Whatever goes wrong names the plug-in and the time. */
export function stepperOf(
  plugin: Plugin,
  { settings, stepSeconds }: Omit<Feed, "steps">,
): (step: FedStep) => PluginPose {
  let receiver: PluginReceiver | undefined;
  const started = (): PluginReceiver => {
    const made = plugin.create({ ...settings }, { stepSeconds });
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
        receiver.receive({ sentAt, arrivedAt, state: { ...state, controls: { steering, throttle, brake } } });
      }
      given = receiver.step(time);
    } catch (cause) {
      throw Object.assign(pluginFailure(plugin.kind, "threw an error", time, String(cause)), { cause });
    }
    return checkedPose(given, plugin.kind, time);
  };
}

/** Runs it as any function of the caller's own would run, so nothing here can end an endless loop. */
export function inThisThread(plugin: Plugin, place: string): LoadedPlugin {
  return { declared: declarationOf(plugin, place), play: async (feed) => feed.steps.map(stepperOf(plugin, feed)) };
}

export function refuseSameKinds(declarations: readonly PluginDeclaration[]): void {
  const twice = declarations.find(({ kind }, index) => declarations.findIndex((each) => each.kind === kind) < index);
  if (twice) throw new InputError(`two plug-ins declare the receiver "${twice.kind}"`);
}
