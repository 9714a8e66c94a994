import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { z } from "zod";
import { InputError, parseInput } from "@/lib/input-error";
import { footageOfLog, type LogScene } from "@/lib/replication/artefacts/of-log";
import { footageOfRun } from "@/lib/replication/artefacts/of-run";
import { type Subject, subjectOf } from "@/lib/replication/check/subject";
import { openLog } from "@/lib/replication/traces/logs/read-log";
import { logSettingsSchema } from "@/lib/replication/traces/settings";
import { readInputFile } from "../files";
import { readJsonFile } from "../json-file";
import type { PluginFlags } from "../plugins";

/** One log, or one recipe of a file. It is read only when its turn comes, since a folder's logs may not fit in memory. */
export interface Input {
  /** What pairs it with its baseline. */
  key: string;
  name: string;
  open(): Promise<Subject>;
}

export interface InputOptions extends PluginFlags, Pick<LogScene, "carLength" | "roadWidth"> {
  /** As a recipe's drive would have them. */
  settings: object;
  /** A file, or a folder whose files have the same names as the clients'. */
  server?: string;
  clockOffset?: number;
  /** Files that the command was given for another purpose. */
  besides: readonly string[];
}

export const isRecipe = (path: string): boolean => /\.jsonc?$/i.test(path);
export const isLog = (path: string): boolean => /\.(csv|tsv|xlsx)$/i.test(path);

/** A path that is not there is left for its reader to explain. */
async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => null))?.isDirectory() ?? false;
}

function logInput(path: string, options: InputOptions): Input {
  const named = async (name: string) => ({ name, bytes: await readInputFile(name) });
  async function open(): Promise<Subject> {
    const { server, clockOffset, carLength, roadWidth } = options;
    const settings = parseInput(logSettingsSchema, options.settings);
    const serverPath = server && (await isFolder(server)) ? join(server, basename(path)) : server;
    const sides = { server: serverPath === undefined ? undefined : await named(serverPath), clockOffset };
    const log = await openLog(await named(path), settings, { ...sides, forCheck: true });
    const notes = [...(log.alignment ? [log.alignment.sentence] : []), ...log.warnings];
    return subjectOf(path, footageOfLog(log, { ...settings, carLength, roadWidth }), notes);
  }
  return { key: basename(path), name: path, open };
}

function filesNamedIn(value: unknown): string[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    key === "file" && typeof inner === "string" ? inner : filesNamedIn(inner),
  );
}

async function recipeInputs(path: string, flags: PluginFlags): Promise<Input[]> {
  // Loaded only here, so that a check of logs does not wait for the simulator.
  const { recipesIn } = await import("../recipes-file");
  const { showsReplicas } = await import("@/lib/replication/scenarios");
  const notes: string[] = [];
  const { recipes, isList, simulate } = await recipesIn(path, flags, (warning) => notes.push(warning));
  return recipes.map((recipe, index) => {
    const suffix = isList ? ` (recipe ${index})` : "";
    const name = path + suffix;
    if (!showsReplicas(recipe))
      throw new InputError(
        `${name}: the scenario ${recipe.scenario} shows no replica, so it has no artefacts to check`,
      );
    const open = async () => subjectOf(name, footageOfRun(await simulate(recipe)), notes.splice(0));
    return { key: basename(path) + suffix, name, open };
  });
}

/** A folder's logs and recipes, but for those that its recipes name, such as traces. */
async function filesIn(folder: string, besides: readonly string[]): Promise<string[]> {
  const others = new Set(besides.map((path) => resolve(path)));
  const isOwn = (path: string) => !others.has(resolve(path));
  const names = (await readdir(folder)).filter((name) => !/^(\.|~\$)/.test(name) && (isLog(name) || isRecipe(name)));
  const paths = names.sort().map((name) => join(folder, name));
  for (const path of paths.filter(isRecipe).filter(isOwn)) {
    for (const file of filesNamedIn(await readJsonFile(path, z.unknown))) others.add(resolve(dirname(path), file));
  }
  if (!paths.some(isOwn)) throw new InputError(`${folder} holds no log (.csv, .tsv or .xlsx) and no recipe (.json)`);
  return paths.filter(isOwn);
}

export async function inputsAt(path: string, options: InputOptions): Promise<Input[]> {
  const inputs: Input[] = [];
  for (const file of (await isFolder(path)) ? await filesIn(path, options.besides) : [path]) {
    inputs.push(...(isRecipe(file) ? await recipeInputs(file, options) : [logInput(file, options)]));
  }
  return inputs;
}

/** Each input's baseline. One file serves them all, and a folder has one of each name. Nothing may go unchecked. */
export async function baselinesFor(path: string, inputs: Input[], baselinePath: string, baselines: Input[]) {
  const [isMany, areMany] = [await isFolder(path), await isFolder(baselinePath)];
  if (!areMany && baselines.length === 1) return inputs.flatMap(() => baselines);
  const byName = isMany || areMany;
  const partnerIn = (others: Input[], where: string, { key, name }: Input, index: number): Input => {
    const partner = byName ? others.find((other) => other.key === key) : others[index];
    if (partner) return partner;
    throw new InputError(
      `${name} has nothing to be compared with: ${where} has no ${byName ? key : `recipe ${index}`}`,
    );
  };
  if (isMany || !areMany) for (const [index, each] of baselines.entries()) partnerIn(inputs, path, each, index);
  return inputs.map((input, index) => partnerIn(baselines, baselinePath, input, index));
}
