import type { World } from "@/lib/clip/clip";
import { randomStream } from "@/lib/maths/random";
import type { Blend, BlenderContext } from "../blenders/blender";
import { type Loader, loadPart, type PartContext, partOf } from "../declaration";
import type { TrueDrive } from "../drives/drive";
import { BLENDERS, PREDICTORS, replayOf, SENDERS } from "../parts";
import type { Feed, PluginDeclaration } from "../plugins/plugin";
import { byStep, chosenPlugin, receivedBy } from "../plugins/receiver";
import type { Forecast, Predict, PredictorContext } from "../predictors/predictor";
import type { SchemeSettings } from "../recipe-fields";
import type { Received, Replicated } from "../run";
import { motionOf } from "../run-cars";
import type { ShouldSend } from "../senders/sender";
import type { CarState, Packet, PacketField } from "../state";
import { createLink } from "./link";
import { createChannel, loadNetwork, usualLatency } from "./network";
import { packetBytes, quantiser } from "./packet";
import { createPredictingReceiver } from "./receive";
import { type Leg, type Listener, replicate, withRecord } from "./replicate";
import { createReplicaModel, createSender, type ReplicaModel } from "./send";

/**
 * Sends one car's drive over the network, and shows it at the other end. It is pure, and waits only for a plug-in. Where
 * several cars share a seed, `car` gives each its own luck.
 */
export type Scheme = (drive: TrueDrive, seed: number, car?: string) => Promise<Replicated>;

type CarriageSettings = Omit<SchemeSettings, "sender">;

/** The true drive, which crosses no network. */
export function unreplicated({ states }: Pick<TrueDrive, "states">): Replicated {
  return { replica: motionOf(states), jumpLengths: [], packets: [] };
}

function bytesInPacket({ packet, predictor }: CarriageSettings, alsoRead: readonly PacketField[] = []): number {
  const turnsBody = "predictHeading" in predictor && predictor.predictHeading;
  const reads = [...partOf(PREDICTORS, predictor.kind).reads, ...alsoRead];
  return packetBytes(packet, turnsBody ? [...reads, "yawRate"] : reads);
}

/** Both ends predict from the same packets, and a forecast can cost a pass through a neural network. */
function sharedBetweenEnds(predict: Predict): Predict {
  const made = new Map<CarState, Forecast>();
  return (state) => {
    const forecast = made.get(state) ?? predict(state);
    if (!made.delete(state)) made.set(state, forecast);
    return forecast;
  };
}

/** Told before each step what share of a run's steps is done. */
export type OnStep = (share: number) => void;

function reporting(blend: Blend, steps: number, onStep: OnStep | undefined): Blend {
  if (!onStep) return blend;
  let done = 0;
  return (step) => {
    onStep(done++ / steps);
    return blend(step);
  };
}

type ContextFor = (purpose: string) => PartContext & { world: World };

/** The far end in one run. What it showed can be asked for once the last step is over. */
type FarEnd = (run: { contextFor: ContextFor; predict: Predict; steps: number }) => {
  listener: Listener;
  shown(): Received | Promise<Received>;
};

interface FarEndTraits extends Pick<PluginDeclaration, "memoryless" | "reads"> {
  open: FarEnd;
}

async function loadBlending(
  { predictor, blender }: CarriageSettings,
  latencySeconds: number,
  loader: Loader,
  onStep?: OnStep,
): Promise<FarEndTraits> {
  const createBlender = await loadPart<BlenderContext, Blend>(BLENDERS, blender, loader);
  const open: FarEnd = ({ contextFor, predict, steps }) => {
    const { listener, received } = withRecord(
      createPredictingReceiver({
        predict,
        compensateLatency: predictor.compensateLatency,
        createBlend: (start) =>
          reporting(createBlender({ ...contextFor("blender"), latencySeconds, start }), steps, onStep),
      }),
    );
    return { listener, shown: () => received };
  };
  return { open, memoryless: partOf(BLENDERS, blender.kind).memoryless };
}

/** A plug-in can be another program, so the steps are gathered, and it is given them all at once. */
function loadPlugin(receiver: { kind: string }, stepHz: number, loader: Loader, onStep?: OnStep): FarEndTraits {
  const { plugin, settings } = chosenPlugin(receiver, loader.plugins);
  const open: FarEnd = () => {
    const feed: Feed = { settings, stepSeconds: 1 / stepHz, steps: [] };
    return { listener: byStep((step) => void feed.steps.push(step)), shown: () => receivedBy(plugin, feed, onStep) };
  };
  return { ...plugin.declared, open };
}

/** The sender and the network start afresh at time 0, so a clip's packets are the same under every blender. */
type LegName = "lead-in" | "clip";

/** All of a scheme but the rule that says when to send. */
export interface Carriage {
  /** Of each packet. */
  bytes: number;
  leadInSteps: number;
  /** A model like that of the sender in `carry`. */
  model(world: World, seed: number, car: string): ReplicaModel;
  carry(
    drive: TrueDrive,
    seed: number,
    car: string,
    ruleFor: (leg: LegName, context: PartContext) => ShouldSend,
  ): Promise<Replicated>;
}

export async function loadCarriage(settings: CarriageSettings, loader: Loader, onStep?: OnStep): Promise<Carriage> {
  const { stepHz, predictor, receiver } = settings;
  const network = await loadNetwork(settings.network, loader);
  const latencySeconds = usualLatency(network);
  const createPredictor = await loadPart<PredictorContext, Predict>(PREDICTORS, predictor, loader);
  const farEnd = receiver
    ? loadPlugin(receiver, stepHz, loader, onStep)
    : await loadBlending(settings, latencySeconds, loader, onStep);
  const leadInSteps = farEnd.memoryless ? 0 : Math.floor(settings.leadInSeconds * stepHz);
  const quantise = quantiser(settings.packet);
  const bytes = bytesInPacket(settings, farEnd.reads);
  const contextsOf =
    (world: World, seed: number, car: string): ContextFor =>
    (purpose) => ({ stepSeconds: 1 / stepHz, random: randomStream(seed, `${car}${purpose}`), world });

  return {
    bytes,
    leadInSteps,
    model: (world, seed, car) =>
      createReplicaModel({ stepHz, quantise, predict: createPredictor(contextsOf(world, seed, car)("predictor")) }),
    async carry({ world, past, states }, seed, car, ruleFor) {
      const contextFor = contextsOf(world, seed, car);
      const predict = sharedBetweenEnds(createPredictor(contextFor("predictor")));
      const stretch = (own: readonly CarState[], firstStep: number, name: LegName): Leg => {
        const shouldSend = ruleFor(name, contextFor(`${name} sender`));
        const channel = createChannel(network, contextFor(`${name} network`).random);
        let count = 0;
        // The starting state is never lost, and takes none of the network's luck.
        const link = createLink<Packet>({
          stepHz,
          nextDelay: (time) => (count++ === 0 ? latencySeconds : channel(time)),
        });
        return { states: own, sender: createSender({ stepHz, firstStep, shouldSend, quantise, predict }), link };
      };
      const leadIn = leadInSteps > 0 ? [stretch(past.slice(-leadInSteps), -leadInSteps, "lead-in")] : [];
      const { listener, shown } = farEnd.open({ contextFor, predict, steps: leadInSteps + states.length });
      const packets = replicate([...leadIn, stretch(states, 0, "clip")], listener, stepHz)
        .slice(1)
        .map(({ sentAt, arrivedAt, state: { x, y, heading } }) => ({ sentAt, arrivedAt, x, y, heading, bytes }));
      return { ...(await shown()), packets };
    },
  };
}

export async function loadScheme(settings: SchemeSettings, loader: Loader, onStep?: OnStep): Promise<Scheme> {
  const { sender } = settings;
  if (!sender) return async (drive) => unreplicated(drive);
  const replay = replayOf(sender);
  if (replay) return async (drive) => replay.read(drive);
  const createRule = await loadPart<PartContext, ShouldSend>(SENDERS, sender, loader);
  const { carry } = await loadCarriage(settings, loader, onStep);
  return (drive, seed, car = "") => carry(drive, seed, car, (_, context) => createRule(context));
}
