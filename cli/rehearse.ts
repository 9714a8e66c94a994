import { existsSync } from "node:fs";
import { z } from "zod";
import { isOwnExport } from "@/lib/analysis/files/own-export";
import { hasColumn } from "@/lib/analysis/files/rating-columns";
import { readPairs } from "@/lib/analysis/files/read-pairs";
import { readRatings } from "@/lib/analysis/files/read-ratings";
import { openRows } from "@/lib/analysis/files/row-reader";
import { conditionName } from "@/lib/design/families";
import { PRESET_NAMES, presetProtocol } from "@/lib/design/presets";
import { type ProtocolFile, protocolFileSchemaFor } from "@/lib/design/protocol-file";
import { InputError, parseInput } from "@/lib/input-error";
import { methodOf } from "@/lib/methods";
import type { Response } from "@/lib/methods/analysis";
import { rangeOf, type Scale } from "@/lib/protocol/scales";
import type { Protocol } from "@/lib/protocol/schema";
import { ADAPTIVE_PILOT, fitPilot, type Pilot } from "@/lib/rehearsal/pilot";
import { powerReport } from "@/lib/rehearsal/power";
import { rehearse } from "@/lib/rehearsal/rehearse";
import { reportOn } from "@/lib/rehearsal/report";
import {
  type ComparedPair,
  modelSchema,
  type PowerQuestions,
  powerSchemaFor,
  precisionSchema,
  rehearsedScale,
  runSchema,
} from "@/lib/rehearsal/settings";
import { type Loader, withPlugins } from "@/lib/replication/declaration";
import { parseAnalyseFlags } from "./analyse-options";
import { readInputFile } from "./files";
import { sidesIn } from "./inference-options";
import { readJsonFile } from "./json-file";
import { hostedPlugins, type PluginFlags } from "./plugins";
import { printable, printJson, warn } from "./print";
import { reportProgress } from "./progress";
import { loaderBeside } from "./recipe-loader";
import { printReport } from "./rehearse-text";

interface Flags
  extends PluginFlags,
    Partial<Record<"pilot" | "scale" | "precision" | "scorePrecision" | "largest" | "studies" | "seed", string>> {
  json?: boolean;
  model?: string[];
  difference?: string;
  margin?: string;
  contrast?: string;
}

function numberFlag<Schema extends z.ZodType>(
  flag: string,
  schema: Schema,
  text: string | undefined,
): z.output<Schema> {
  if (text !== undefined && !/^-?(\d+\.?\d*|\.\d+)$/.test(text)) {
    throw new InputError(`${flag}: expected a number such as 12 or 0.5, not "${text}"`);
  }
  return parseInput(schema, text === undefined ? undefined : Number(text), flag);
}

function modelFrom(assignments: readonly string[]) {
  const entries = assignments.map((assignment) => {
    const [name = "", ...value] = assignment.split("=");
    if (!Object.hasOwn(modelSchema.shape, name)) {
      throw new InputError(`--model: expected NAME=VALUE, with one of ${Object.keys(modelSchema.shape).join(", ")}`);
    }
    return [name, numberFlag(`--model ${name}`, z.number(), value.join("="))];
  });
  return parseInput(modelSchema, Object.fromEntries(entries), "--model");
}

async function readProtocol(source: string): Promise<ProtocolFile> {
  const preset = PRESET_NAMES.find((name) => name === source);
  if (preset) return { protocol: presetProtocol(preset), assets: {} };
  if (/^[\w-]+$/.test(source) && !existsSync(source)) {
    throw new InputError(`${source} is neither a file nor a preset (${PRESET_NAMES.join(", ")})`);
  }
  return readJsonFile(source, protocolFileSchemaFor);
}

async function readResponses(path: string, { method }: Protocol, scale: Scale, flags: Flags) {
  const bytes = await readInputFile(path);
  const options = parseAnalyseFlags({ ...flags, scale: undefined });
  const { grid } = await openRows(bytes, path, options);
  const isNamed = flags.scale !== undefined || isOwnExport(grid) || hasColumn(grid, scale.id);
  const columns = { ...(isNamed && { rating: scale.id }), ...options.columns };
  if (scale.kind !== "choice") {
    const file = await readRatings(bytes, path, { ...options, columns, scale: rangeOf(scale) });
    return { ...file, responses: file.ratings };
  }
  const file = await readPairs(bytes, path, { ...options, columns });
  if (file.tracked) throw new InputError(ADAPTIVE_PILOT);
  const outcomes = { first: 1, second: 0, tie: 0.5 };
  const responses: Response[] =
    methodOf({ method }).trials.conditionsPerTrial === 2
      ? file.pairs.map((pair) => ({ ...pair, stimulus: pair.first, other: pair.second, rating: outcomes[pair.chosen] }))
      : file.detections.map((each) => ({
          ...each,
          stimulus: conditionName(each.family, each.level),
          rating: Number(each.correct),
        }));
  return { ...file, responses };
}

async function readPilot(path: string, protocol: Protocol, scale: Scale, flags: Flags): Promise<Pilot> {
  const { responses, stage, warnings } = await readResponses(path, protocol, scale, flags);
  if (stage === "simulated") warn("The pilot's answers are themselves simulated.");
  for (const warning of warnings) warn(printable(warning));
  const pilot = fitPilot(protocol, scale, responses);
  if (pilot.conditions.length === 0) {
    warn(`No stimulus or family in ${path} is named as in the protocol, so only its noise is used.`);
  }
  return pilot;
}

function powerRequest(flags: Flags, scale: Scale): { questions: PowerQuestions; pair?: ComparedPair } {
  const { shape } = powerSchemaFor(scale);
  const difference = numberFlag("--difference", shape.difference, flags.difference);
  const questions = { difference, margin: numberFlag("--margin", shape.margin, flags.margin) };
  if (questions.difference !== null || questions.margin !== null)
    return { questions, pair: flags.contrast === undefined ? "typical" : sidesIn("--contrast", flags.contrast) };
  if (flags.contrast !== undefined) throw new InputError("--contrast needs --difference or --margin");
  return { questions };
}

export async function rehearseCommand(source: string, flags: Flags): Promise<void> {
  const settings = {
    largest: numberFlag("--largest", runSchema.shape.largest, flags.largest),
    studies: numberFlag("--studies", runSchema.shape.studies, flags.studies),
    seed: numberFlag("--seed", runSchema.shape.seed, flags.seed),
    scale: flags.scale,
    model: modelFrom(flags.model ?? []),
  };
  const precision = {
    levelPercent: numberFlag("--precision", precisionSchema.shape.levelPercent, flags.precision?.replace(/%$/, "")),
    score: numberFlag("--score-precision", precisionSchema.shape.score, flags.scorePrecision),
  };
  const { protocol, assets } = await readProtocol(source);
  const scale = rehearsedScale(protocol, flags.scale);
  const { questions, pair } = powerRequest(flags, scale);
  const pilot = flags.pilot === undefined ? null : await readPilot(flags.pilot, protocol, scale, flags);
  const loader: Loader = async (wanted) => {
    const packed = "asset" in wanted ? assets[wanted.asset] : undefined;
    return packed === undefined ? loaderBeside(source)(wanted) : Buffer.from(packed, "base64");
  };
  const report = reportOn(
    await rehearse(
      { protocol, settings: { ...settings, pair }, pilot },
      { loader: withPlugins(loader, await hostedPlugins(flags)), onProgress: reportProgress },
    ),
    precision,
  );
  const power = powerReport(report, questions);
  if (flags.json) printJson({ ...report, ...(power && { power }) });
  else printReport(report, power);
}
