import { randomStream } from "@/lib/maths/random";
import type { CarSnapshot } from "../../car/car";
import type { Controls } from "../../car/vehicle";
import { COASTING } from "../../car/vehicle";
import type { CarState, Motion } from "../../state";
import type { Delivery } from "../../stepping/link";
import type { Network } from "../../stepping/network";
import { createInbox } from "../inbox";
import type { Foresee } from "./foresight";
import type { Stepper } from "./stepper";

/** The weight of a new sample in the moving average of the response time. */
const SMOOTHING = 1 / 8;

interface Report {
  snapshot: CarSnapshot;
  /** The command in force. */
  obeying: Delivery<Controls> | undefined;
}

export interface Tick {
  /** The server's, as the step begins. */
  state: CarState;
  /** What the bot was shown. */
  believed: Motion;
  /** The step at which its command reaches the server; null if it is lost. */
  landsAt: number | null;
}

export interface RemoteLoop {
  server: Stepper;
  bot(observed: Motion): Controls;
  foresee: Foresee;
  network: Network;
  stepHz: number;
  seed: number;
}

/** Each call is one step: the server reports, the client commands, and the server obeys the newest command it has. */
export function connectDriver({ server, bot, foresee, network, stepHz, seed }: RemoteLoop): () => Tick {
  const reports = createInbox<Report>(network, stepHz, randomStream(seed, "reports"));
  const orders = createInbox<Controls>(network, stepHz, randomStream(seed, "commands"));
  const commands: Controls[] = [];
  let now: Report = { snapshot: server.start, obeying: undefined };
  let responseSteps: number | undefined;
  return () => {
    const step = commands.length;
    reports.send(now, step);
    const heard = reports.newest(step);
    if (heard?.arrivedStep === step && heard.content.obeying) {
      // The time that the command spent at the server is no part of the round trip.
      const { sentStep, arrivedStep } = heard.content.obeying;
      const sample = step - sentStep - (heard.sentStep - arrivedStep);
      responseSteps = (responseSteps ?? sample) + SMOOTHING * (sample - (responseSteps ?? sample));
    }
    const believed = foresee({
      snapshot: heard?.content.snapshot ?? server.start,
      waitedSteps: step - (heard?.arrivedStep ?? 0),
      responseSteps: Math.round(responseSteps ?? 0),
      commands,
    });
    const command = bot(believed);
    commands.push(command);
    const landsAt = orders.send(command, step);
    const obeying = orders.newest(step);
    const { snapshot } = now;
    now = { snapshot: server.advance(snapshot, obeying?.content ?? COASTING), obeying };
    return { state: snapshot.state, believed, landsAt };
  };
}
