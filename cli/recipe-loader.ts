import { dirname, resolve } from "node:path";
import { InputError } from "@/lib/input-error";
import { type Loader, withPlugins } from "@/lib/replication/declaration";
import { readInputFile } from "./files";
import { hostedPlugins, type PluginFlags } from "./plugins";

/** Reads the files that a recipe names, relative to the recipe's own file. */
export function loaderBeside(recipePath: string): Loader {
  return async (source) => {
    if ("file" in source) return readInputFile(resolve(dirname(recipePath), source.file));
    throw new InputError(`${recipePath}: "asset" names an upload on a server; here, give the path as "file"`);
  };
}

/** The same, with the plug-ins that the flags name. */
export async function loaderFor(recipePath: string, flags: PluginFlags): Promise<Loader> {
  return withPlugins(loaderBeside(recipePath), await hostedPlugins(flags));
}
