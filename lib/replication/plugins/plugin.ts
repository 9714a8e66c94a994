import type { Arrival, CarState, PacketField } from "../state";

// A plug-in is a receiver that the user wrote. docs/plugins.md is its manual.

export type PluginValue = number | boolean | string;
export type PluginSettings = Record<string, PluginValue>;

/** A number, a switch, or one of a few words, as its default is. */
export interface PluginParameter {
  default: PluginValue;
  min?: number;
  max?: number;
  /** The words to choose from. */
  values?: readonly string[];
  unit?: string;
  /** Default: made from the parameter's name. */
  title?: string;
  description?: string;
}

/** What a plug-in says of itself: plain data. */
export interface PluginDeclaration {
  /** The name that a recipe gives as `receiver.kind`. */
  kind: string;
  description?: string;
  parameters?: Record<string, PluginParameter>;
  /** What it needs in a packet beyond what the sender's predictor does, for the count of bytes. */
  reads?: readonly PacketField[];
  /** Whether the past has no hold on it, so that it needs no lead-in. */
  memoryless?: boolean;
}

/** A declaration with the SHA-256 of its code, as a study keeps it. */
export interface PluginRecord extends PluginDeclaration {
  hash: string;
}

export interface PluginPacket extends Arrival {
  state: CarState & { controls: Pick<CarState, "steering" | "throttle" | "brake"> };
}

/** What is left out is taken from the newest packet. */
export interface PluginPose {
  x: number;
  y: number;
  heading: number;
  z?: number;
  pitch?: number;
  roll?: number;
  steering?: number;
  /** True for a snap, across which no player interpolates. */
  jump?: boolean;
}

export interface PluginReceiver {
  /** The starting state comes before the first step. Stale packets come too. */
  receive(packet: PluginPacket): void;
  step(time: number): PluginPose;
}

/** The default export of a plug-in's module. */
export interface Plugin extends PluginDeclaration {
  create(settings: PluginSettings, context: { stepSeconds: number }): PluginReceiver;
}

export interface FedStep {
  time: number;
  /** Since the step before, in order of arrival. */
  arrivals: Arrival[];
}

/** All that a receiver is told in one run. Nothing that it draws changes this, so it can be sent anywhere at once. */
export interface Feed {
  settings: PluginSettings;
  stepSeconds: number;
  steps: FedStep[];
}

/** A plug-in as the simulator sees it, wherever its code runs: in this thread or another, in a program, or on a server. */
export interface LoadedPlugin {
  declared: PluginDeclaration;
  /** Gives a pose for each step. `onShare` is told now and then what share is done, and can end the run by throwing. */
  play(feed: Feed, onShare?: (share: number) => void): Promise<PluginPose[]>;
}
