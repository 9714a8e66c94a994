import { randomStream } from "@/lib/maths/random";
import type { Blend, BlenderContext } from "../blenders/blender";
import { type Loader, loadPart, type PartContext, partOf } from "../declaration";
import type { TrueDrive } from "../drives/drive";
import { BLENDERS, PREDICTORS, replayOf, SENDERS } from "../parts";
import type { Forecast, Predict, PredictorContext } from "../predictors/predictor";
import type { SchemeSettings } from "../recipe-fields";
import type { Replicated } from "../run";
import { motionOf } from "../run-cars";
import type { ShouldSend } from "../senders/sender";
import type { CarState } from "../state";
import { createLink } from "./link";
import { createChannel, usualLatency } from "./network";
import { type Packet, packetBytes, quantiser } from "./packet";
import { createPredictingReceiver } from "./receive";
import { type Leg, replicate } from "./replicate";
import { createSender } from "./send";

/**
 * Sends one car's drive over the network, and shows it at the other end. Synchronous and pure. Where several cars share
 * a seed, `car` gives each its own luck.
 */
export type Scheme = (drive: TrueDrive, seed: number, car?: string) => Replicated;

/** The true drive, which crosses no network. */
export function unreplicated({ states }: Pick<TrueDrive, "states">): Replicated {
  return { replica: motionOf(states), jumpLengths: [], packets: [] };
}

function bytesInPacket({ packet, predictor }: SchemeSettings): number {
  const turnsBody = "predictHeading" in predictor && predictor.predictHeading;
  const { reads } = partOf(PREDICTORS, predictor.kind);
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

export async function loadScheme(settings: SchemeSettings, loader: Loader, onStep?: OnStep): Promise<Scheme> {
  const { stepHz, sender, network, predictor, blender } = settings;
  if (!sender) return unreplicated;
  const replay = replayOf(sender);
  if (replay) return replay.read;
  const createRule = await loadPart<PartContext, ShouldSend>(SENDERS, sender, loader);
  const createPredictor = await loadPart<PredictorContext, Predict>(PREDICTORS, predictor, loader);
  const createBlender = await loadPart<BlenderContext, Blend>(BLENDERS, blender, loader);
  const leadInSteps = partOf(BLENDERS, blender.kind).memoryless ? 0 : Math.floor(settings.leadInSeconds * stepHz);
  const latencySeconds = usualLatency(network);
  const quantise = quantiser(settings.packet);
  const bytes = bytesInPacket(settings);

  return ({ world, past, states }, seed, car = "") => {
    const streamFor = (purpose: string) => randomStream(seed, `${car}${purpose}`);
    const contextFor = (purpose: string) => ({ stepSeconds: 1 / stepHz, random: streamFor(purpose), world });
    const predict = sharedBetweenEnds(createPredictor(contextFor("predictor")));
    const stretch = (own: readonly CarState[], firstStep: number, name: string): Leg => {
      const shouldSend = createRule(contextFor(`${name} sender`));
      const channel = createChannel(network, streamFor(`${name} network`));
      let count = 0;
      // The starting state is never lost, and takes none of the network's luck.
      const link = createLink<Packet>({ stepHz, nextDelay: () => (count++ === 0 ? latencySeconds : channel()) });
      return { states: own, sender: createSender({ stepHz, firstStep, shouldSend, quantise, predict }), link };
    };
    // The sender and the network start afresh at time 0, so a clip's packets are the same under every blender.
    const leadIn = leadInSteps > 0 ? [stretch(past.slice(-leadInSteps), -leadInSteps, "lead-in")] : [];
    const receiver = createPredictingReceiver({
      predict,
      compensateLatency: predictor.compensateLatency,
      createBlend: (start) =>
        reporting(
          createBlender({ ...contextFor("blender"), latencySeconds, start }),
          leadInSteps + states.length,
          onStep,
        ),
    });
    const { sent, ...received } = replicate([...leadIn, stretch(states, 0, "clip")], receiver, stepHz);
    const packets = sent
      .slice(1)
      .map(({ sentAt, arrivedAt, state: { x, y, heading } }) => ({ sentAt, arrivedAt, x, y, heading, bytes }));
    return { ...received, packets };
  };
}
