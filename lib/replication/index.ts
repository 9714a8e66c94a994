// The package's `ghostlap/replication`. All that is exported here is kept from one release to the next.

export type { Pose, World } from "@/lib/clip/clip";
export type { Source } from "./declaration";
export type { LoadOptions } from "./library/options";
export {
  type GameOptions,
  type GameReceiver,
  type GameSender,
  type GameSettings,
  type GameState,
  loadReceiver,
  loadSender,
} from "./library/two-ends";
export { type SimulateOptions, simulate, sweep } from "./library/whole-runs";
export type { CarMeasures, Measures } from "./measures/measures";
export type { Plugin, PluginPacket, PluginParameter, PluginPose, PluginReceiver } from "./plugins/plugin";
export type { RecipeInput } from "./recipe";
export type { Run } from "./run";
export type { Arrival, CarState, Packet } from "./state";
export type { SweepResult } from "./sweep";
export type { SweepInput } from "./sweep-plan";
