import { InputError } from "@/lib/input-error";
import { refuseSameKinds } from "@/lib/replication/plugins/module";
import type { LoadedPlugin } from "@/lib/replication/plugins/plugin";
import { hashOfCommand, readCommand } from "@/lib/server/plugins/command";
import { hostPlugin } from "@/lib/server/plugins/host";
import type { InstalledPlugin } from "@/lib/server/plugins/installed";
import { describeModule } from "@/lib/server/plugins/module-host";
import { describeProgram } from "@/lib/server/plugins/program-host";
import { sha256 } from "@/lib/server/secrets";
import { readInputFile } from "./files";
import { warn } from "./print";

export interface PluginFlags {
  plugin?: string[];
  program?: string[];
}

async function installModule(path: string): Promise<InstalledPlugin> {
  const bytes = await readInputFile(path);
  const module = { source: new TextDecoder().decode(bytes), path };
  return { ...module, declared: { ...(await describeModule(module)), hash: sha256(bytes) } };
}

async function installProgram(flag: string): Promise<InstalledPlugin> {
  const [, kind, text] = /^([^=]+)=\s*(\S.*)$/s.exec(flag) ?? [];
  if (!kind || !text) throw new InputError(`--program ${flag}: expected KIND=COMMAND, such as mine=./my-receiver`);
  const command = readCommand(text);
  const declared = { ...(await describeProgram(kind, command)), hash: hashOfCommand(command) };
  if (command.files.length === 0)
    warn(`the command of ${kind} names no file, so its hash will stay the same when its code changes`);
  return { command, declared };
}

/** The only way by which a user's code comes in: nothing that is uploaded or named in a recipe is ever run. */
export async function installPlugins({ plugin = [], program = [] }: PluginFlags): Promise<InstalledPlugin[]> {
  const installed: InstalledPlugin[] = [];
  for (const path of plugin) installed.push(await installModule(path));
  for (const flag of program) installed.push(await installProgram(flag));
  refuseSameKinds(installed.map(({ declared }) => declared));
  return installed;
}

export async function hostedPlugins(flags: PluginFlags): Promise<LoadedPlugin[]> {
  return (await installPlugins(flags)).map((installed) => hostPlugin(installed));
}

export function describePlugins(installed: readonly InstalledPlugin[]): string[] {
  return installed.map(({ declared: { kind, hash } }) => `It has loaded the plug-in ${kind} (SHA-256 ${hash}).`);
}
