import { InputError, parseInput } from "@/lib/input-error";
import { newDeclarationSchema } from "./declared";
import type { LoadedPlugin, Plugin, PluginDeclaration } from "./plugin";
import { checkIsPlugin, stepperOf } from "./stepper";

/** Checks a module's default export. `place` is what an error calls it. */
export function declarationOf(plugin: unknown, place: string): PluginDeclaration {
  checkIsPlugin(plugin, place);
  return parseInput(newDeclarationSchema, plugin, place);
}

/** Runs it as any function of the caller's own would run, so nothing here can end an endless loop. */
export function inThisThread(plugin: Plugin, place: string): LoadedPlugin {
  return { declared: declarationOf(plugin, place), play: async (feed) => feed.steps.map(stepperOf(plugin, feed)) };
}

export function refuseSameKinds(declarations: readonly PluginDeclaration[]): void {
  const twice = declarations.find(({ kind }, index) => declarations.findIndex((each) => each.kind === kind) < index);
  if (twice) throw new InputError(`two plug-ins declare the receiver "${twice.kind}"`);
}
