import { z } from "zod";
import type { Pose, World } from "@/lib/clip/clip";
import { InputError, parseInput } from "@/lib/input-error";
import { randomStream } from "@/lib/maths/random";
import type { Blend, BlenderContext } from "../blenders/blender";
import { loadPart, type PartContext } from "../declaration";
import { BLENDERS, PREDICTORS, replayOf, SENDERS } from "../parts";
import { declarationOf } from "../plugins/module";
import { chosenPlugin, pluginReceiver } from "../plugins/receiver";
import { stepperOf } from "../plugins/stepper";
import type { Predict, PredictorContext } from "../predictors/predictor";
import { BOTH_GIVEN, hasOneFarEnd } from "../recipe";
import { schemeFields, timingFields } from "../recipe-fields";
import type { ShouldSend } from "../senders/sender";
import { type Arrival, AT_REST, type CarState, type Packet, poseOf } from "../state";
import { loadNetwork, usualLatency } from "../stepping/network";
import { quantiser } from "../stepping/packet";
import { createPredictingReceiver, type Receiver } from "../stepping/receive";
import { snapLength } from "../stepping/replicate";
import { createSender } from "../stepping/send";
import { type LoadOptions, loaderOf } from "./options";

// The two ends of a scheme, for a game that has its own cars, network and loop.

const { stepHz, seed } = timingFields;
// A whole recipe will do. What only a simulation needs is passed over.
const unread = z.unknown().optional();
const settingsSchema = z
  .strictObject({ stepHz, seed, ...schemeFields, drive: unread, seconds: unread, leadInSeconds: unread })
  .refine(hasOneFarEnd, BOTH_GIVEN);

/** A recipe's keys from `sender` to `receiver`, and its `stepHz`. Give both ends the same. */
export type GameSettings = z.input<typeof settingsSchema>;

export interface GameOptions extends LoadOptions {
  /** For the parts that follow a road or meet obstacles. Default: open ground. */
  world?: World;
}

/** What is left out is 0. */
export type GameState = Pick<CarState, "x" | "y" | "heading" | "vx" | "vy"> & Partial<CarState>;

export interface GameSender {
  /** Call it once for each step. It gives a packet to send, as it always does at the first step, or null. */
  step(state: GameState): Packet | null;
}

export interface GameReceiver {
  /** Give it every packet, stale or not, with the time of its arrival by the sender's clock. */
  receive(packet: Arrival): void;
  /** Call it once for each step. It gives what to draw, or null until a packet has come. */
  step(time: number): (Pose & { jump: boolean }) | null;
}

async function loadShared(given: GameSettings, options: GameOptions) {
  const settings = parseInput(settingsSchema, given);
  const loader = loaderOf(options);
  const contextFor = (purpose: string) => ({
    stepSeconds: 1 / settings.stepHz,
    random: randomStream(settings.seed, purpose),
    world: options.world ?? { road: null, obstacles: [] },
  });
  const createPredictor = await loadPart<PredictorContext, Predict>(PREDICTORS, settings.predictor, loader);
  return { settings, loader, contextFor, predict: createPredictor(contextFor("predictor")) };
}

function checkedState(given: GameState): CarState {
  const state = { ...AT_REST };
  for (const key of Object.keys(state) as (keyof CarState)[]) {
    state[key] = given[key] ?? (["x", "y", "heading", "vx", "vy"].includes(key) ? Number.NaN : 0);
    if (!Number.isFinite(state[key])) throw new InputError(`the state's ${key} is ${given[key]}: expected a number`);
  }
  return state;
}

/** `startTime` is the game's time at the sender's first step, in seconds. Default: 0. */
export async function loadSender(
  given: GameSettings,
  options: GameOptions & { startTime?: number } = {},
): Promise<GameSender> {
  const { settings, loader, contextFor, predict } = await loadShared(given, options);
  const { sender, stepHz, packet } = settings;
  if (!sender || replayOf(sender)) throw new InputError('sender: expected one that sends, such as "periodic"');
  const shouldSend = (await loadPart<PartContext, ShouldSend>(SENDERS, sender, loader))(contextFor("clip sender"));
  const firstStep = (options.startTime ?? 0) * stepHz;
  const { step } = createSender({ stepHz, firstStep, shouldSend, quantise: quantiser(packet), predict });
  return {
    step(state) {
      const sent = step(checkedState(state));
      // A copy, since the sender goes on predicting from its own.
      return sent && { sentAt: sent.sentAt, state: { ...sent.state } };
    },
  };
}

async function loadInner(given: GameSettings, options: GameOptions): Promise<Receiver> {
  const { settings, loader, contextFor, predict } = await loadShared(given, options);
  const context = contextFor("blender");
  if (settings.receiver) {
    const modules = options.plugins?.map((module) => ({ module, declared: declarationOf(module, "plugins") }));
    const { plugin, settings: own } = chosenPlugin(settings.receiver, modules);
    const { stepSeconds } = context;
    return pluginReceiver(stepperOf(plugin.module, { settings: own, stepSeconds }), stepSeconds);
  }
  const createBlender = await loadPart<BlenderContext, Blend>(BLENDERS, settings.blender, loader);
  const latencySeconds = usualLatency(await loadNetwork(settings.network, loader));
  return createPredictingReceiver({
    predict,
    compensateLatency: settings.predictor.compensateLatency,
    createBlend: (start) => createBlender({ ...context, latencySeconds, start }),
  });
}

export async function loadReceiver(given: GameSettings, options: GameOptions = {}): Promise<GameReceiver> {
  const receiver = await loadInner(given, options);
  let hasPacket = false;
  return {
    receive({ sentAt, arrivedAt, state }) {
      if (!Number.isFinite(sentAt) || !Number.isFinite(arrivedAt))
        throw new InputError("a packet needs the times sentAt and arrivedAt, in seconds");
      receiver.receive({ sentAt, arrivedAt, state: checkedState(state) });
      hasPacket = true;
    },
    step(time) {
      if (!hasPacket) return null;
      const shown = receiver.step(time);
      return { ...poseOf(shown.pose), jump: snapLength(shown) !== null };
    },
  };
}
