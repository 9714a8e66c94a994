import type { CarSnapshot } from "../../car/car";
import { COASTING, type Controls } from "../../car/vehicle";
import type { Predict } from "../../predictors/predictor";
import type { Motion } from "../../state";
import type { Advance } from "./stepper";

/** What a client knows at a step. */
export interface ClientView {
  /** The newest from the server. */
  snapshot: CarSnapshot;
  /** Since it arrived. */
  waitedSteps: number;
  /** The estimated time from issuing a command to hearing of it. */
  responseSteps: number;
  /** All that the client has issued, one for each earlier step. */
  commands: readonly Controls[];
}

/** The state that the bot is shown. */
export type Foresee = (view: ClientView) => Motion;

export const asReceived: Foresee = ({ snapshot }) => snapshot.state;

export function deadReckoning(predict: Predict, compensateLatency: boolean, stepHz: number): Foresee {
  return ({ snapshot: { state }, waitedSteps, responseSteps }) => {
    const steps = waitedSteps + (compensateLatency ? responseSteps : 0);
    return steps === 0 ? state : predict(state)(steps / stepHz);
  };
}

/** It bounds the work of a step, however long the server is silent. */
const MOST_REPLAY_SECONDS = 2;

/** Runs the game on from the server's state, under the commands that are still on their way. */
export function replaying(advance: Advance, stepHz: number): Foresee {
  /** The last replay: at each index, the state to which the command of that index was applied. */
  let states = new Map<number, CarSnapshot>();
  return ({ snapshot, waitedSteps, responseSteps, commands }) => {
    const first = commands.length - waitedSteps - responseSteps;
    const end = Math.min(commands.length, first + Math.ceil(MOST_REPLAY_SECONDS * stepHz));
    const foreseen = states.get(first);
    // While the server confirms the last replay, all but its newest step would come out the same again.
    const known = JSON.stringify(foreseen) === JSON.stringify(snapshot) ? states : undefined;
    states = new Map([[first, snapshot]]);
    let latest = snapshot;
    for (let index = first; index < end; index++) {
      latest = known?.get(index + 1) ?? advance(latest, commands[index] ?? COASTING);
      states.set(index + 1, latest);
    }
    return latest.state;
  };
}
