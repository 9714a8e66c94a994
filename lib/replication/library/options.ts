import { type Loader, type Source, withPlugins } from "../declaration";
import { inThisThread, refuseSameKinds } from "../plugins/module";
import type { Plugin } from "../plugins/plugin";
import { noFiles } from "../simulate";

export interface LoadOptions {
  /** The default exports of plug-in modules. They run in the caller's thread. */
  plugins?: readonly Plugin[];
  /** Gives the bytes of a file that a recipe names: a trace, a log, a recorded network or a model. */
  loader?: (source: Source) => Promise<Uint8Array>;
}

export function loaderOf({ plugins = [], loader = noFiles }: LoadOptions): Loader {
  const loaded = plugins.map((plugin, index) => inThisThread(plugin, `plugins[${index}]`));
  // The command's loader brings plug-ins of its own, which run out of harm's way.
  const all = [...((loader as Loader).plugins ?? []), ...loaded];
  refuseSameKinds(all.map(({ declared }) => declared));
  return withPlugins(loader, all);
}
