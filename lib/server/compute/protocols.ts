import stringify from "safe-stable-stringify";
import { z } from "zod";
import { draftSchema } from "@/lib/design/empty";
import { withPluginsRecorded } from "@/lib/design/plugins";
import { sameSettings } from "@/lib/design/settings";
import { withTranslationsInStep } from "@/lib/design/translations";
import { parseInput } from "@/lib/input-error";
import { expectedMinutes } from "@/lib/methods/duration";
import { listClips, planSession } from "@/lib/methods/plan";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import type { Protocol } from "@/lib/protocol/schema";
import type { VideoFile } from "@/lib/protocol/video-clip";
import { videoAssetsIn, withVideoFiles } from "@/lib/protocol/videos";
import type { PluginRecord } from "@/lib/replication/plugins/plugin";
import type { AnalysisPlan } from "@/lib/results/analysis-plan/plan";
import { type NumberedProtocol, pooledNames } from "@/lib/results/analysis-plan/pooling";
import { parseJsonBody } from "../http/body";
import { assetsNamedIn } from "../named-assets";
import { asFrozen, hashOf } from "../protocols/frozen";
import { inSharedMemory, type SharedBytes } from "./shared-json";

/** A valid protocol with every default, on its way to the database. */
export interface ProtocolText {
  text: string;
  conditionCount: number;
  /** The hashes of the uploads that it names. */
  assets: string[];
  /** Those of them that it shows as video, where their facts have yet to be written into it. */
  videos?: string[];
}

export function protocolText(protocol: Protocol): ProtocolText {
  const assets = [...assetsNamedIn(protocol).keys()];
  const videos = videoAssetsIn(protocol);
  return { text: JSON.stringify(protocol), conditionCount: protocol.conditions.length, assets, videos };
}

export function textWithVideoFiles({ text, files }: { text: string; files: ReadonlyMap<string, VideoFile> }) {
  const protocol = withVideoFiles(JSON.parse(text), files);
  return { text: JSON.stringify(protocol), hash: hashOf(protocol) };
}

const RULES = { draft: draftSchema, runnable: protocolSchema };
export type ProtocolRules = keyof typeof RULES;

/** A request's body, in which `protocol` has been checked and is a `ProtocolText`. The rest is for the caller to check. */
export function readBodyWithProtocol(request: {
  bytes: Uint8Array;
  rules: ProtocolRules;
  plugins: PluginRecord[];
}): unknown {
  const { bytes, rules, plugins } = request;
  const { protocol, ...rest } = parseInput(z.looseObject({ protocol: RULES[rules].optional() }), parseJsonBody(bytes));
  const toSave = protocol && withTranslationsInStep(withPluginsRecorded(protocol, plugins, "recorded"));
  return { ...rest, ...(toSave && { protocol: protocolText(toSave) }) };
}

/** What takes a pass over every clip to tell. */
export interface ProtocolFacts extends Pick<ProtocolText, "assets"> {
  hash: string;
  minutes: number;
  trialCount: number;
  clipCount: number;
  /** With every default. */
  json: SharedBytes;
}

export interface SlicedProtocol extends ProtocolFacts {
  withoutConditions: Protocol;
  /** The JSON of each, so that the requests' thread can parse a few at a time. */
  conditions: string[];
}

export function workOutFacts(protocol: Protocol): ProtocolFacts {
  const { text, assets } = protocolText(protocol);
  // An empty draft is not held to the rules that make a session possible.
  const isEmpty = protocol.conditions.length === 0;
  return {
    assets,
    hash: hashOf(protocol),
    minutes: isEmpty ? 0 : expectedMinutes(protocol),
    trialCount: isEmpty ? 0 : planSession(protocol, 0).length,
    clipCount: listClips(protocol).length,
    json: inSharedMemory(Buffer.from(text)),
  };
}

export function parseStoredProtocol(stored: string): SlicedProtocol {
  const protocol = draftSchema.parse(JSON.parse(stored));
  return {
    ...workOutFacts(protocol),
    withoutConditions: { ...protocol, conditions: [] },
    conditions: protocol.conditions.map((condition) => JSON.stringify(condition)),
  };
}

export function frozenText(protocol: Protocol): string {
  return JSON.stringify(asFrozen(protocol));
}

/** A version's stored text, as it was hashed. */
export function hashedText(stored: string): Uint8Array {
  return new TextEncoder().encode(stringify(JSON.parse(stored)));
}

export function nameVersions({ versions, analysis }: { versions: NumberedProtocol[]; analysis: AnalysisPlan }) {
  return pooledNames(versions, analysis);
}

/** A protocol file up to the brace that opens its `assets`. */
export function protocolFileHead(protocol: Protocol): Uint8Array {
  const whole = JSON.stringify({ protocol, assets: {} }, null, 2);
  return new TextEncoder().encode(whole.slice(0, whole.lastIndexOf("{") + 1));
}

/** A draft as it must be to be frozen under these plug-ins. Null if it is so already. */
export function renewedDraft({ draft, plugins }: { draft: Protocol; plugins: PluginRecord[] }): ProtocolText | null {
  const renewed = withPluginsRecorded(draft, plugins, "loaded");
  return sameSettings(renewed, draft) ? null : protocolText(renewed);
}
