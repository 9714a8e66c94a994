import { collisionNetwork } from "./blenders/collision-network";
import { handOver } from "./blenders/hand-over";
import { interpolation } from "./blenders/interpolation";
import { jolted } from "./blenders/jolted";
import { linear } from "./blenders/linear";
import { localPhysics } from "./blenders/local-physics";
import { neuralBlender } from "./blenders/neural";
import { offsetDecay } from "./blenders/offset-decay";
import { optimal } from "./blenders/optimal";
import { pathTracking } from "./blenders/path-tracking";
import { pvb } from "./blenders/pvb";
import { snap } from "./blenders/snap";
import { spline } from "./blenders/spline";
import { targeting } from "./blenders/targeting";
import type { Part } from "./declaration";
import { circle } from "./drives/circle";
import { circuit } from "./drives/circuit";
import { collision } from "./drives/collision";
import { ellipse } from "./drives/ellipse";
import { randomKeys } from "./drives/random-keys";
import { stadium } from "./drives/stadium";
import { straight } from "./drives/straight";
import { arc } from "./predictors/arc";
import { firstOrder } from "./predictors/first-order";
import { hold } from "./predictors/hold";
import { neuralPredictor } from "./predictors/neural";
import { rotating } from "./predictors/rotating";
import { secondOrder } from "./predictors/second-order";
import { trackAware } from "./predictors/track-aware";
import { turnAccel } from "./predictors/turn-accel";
import { adaptive } from "./senders/adaptive";
import { dis } from "./senders/dis";
import { hybrid } from "./senders/hybrid";
import { periodic } from "./senders/periodic";
import type { Replay } from "./senders/sender";
import { spatial } from "./senders/spatial";
import { timeSpace } from "./senders/time-space";
import { log, recording, trace } from "./traces/drives";
import { logged } from "./traces/logged";

export const DRIVES = [straight, circle, ellipse, stadium, circuit, randomKeys, trace, log, recording, collision];
export const SENDERS = [periodic, spatial, timeSpace, hybrid, dis, adaptive, logged];
export const PREDICTORS = [hold, firstOrder, secondOrder, rotating, arc, turnAccel, trackAware, neuralPredictor];
export const BLENDERS = [
  snap,
  linear,
  targeting,
  spline,
  pvb,
  pathTracking,
  offsetDecay,
  interpolation,
  optimal,
  neuralBlender,
  localPhysics,
  handOver,
  collisionNetwork,
  jolted,
];

export type PartRole = "drive" | "sender" | "predictor" | "blender";

/** By the recipe's key. `z.toJSONSchema(part.schema)` gives each parameter's title, unit, range and default. */
export const PARTS: Record<PartRole, readonly Part[]> = {
  drive: DRIVES,
  sender: SENDERS,
  predictor: PREDICTORS,
  blender: BLENDERS,
};

/** What a sender shows without sending anything, if it is such a one. */
export function replayOf(sender: { kind: string } | undefined): Replay | undefined {
  return SENDERS.find(({ kind }) => kind === sender?.kind)?.replay;
}
