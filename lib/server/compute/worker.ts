import type { InputError } from "@/lib/input-error";
import type { TaskOutcome } from "./pool";
import { withoutStandIns } from "./shared-json";
import * as tasks from "./tasks";

export default async function run({ name, input }: { name: keyof typeof tasks; input: unknown }): Promise<TaskOutcome> {
  try {
    // biome-ignore lint/performance/noDynamicNamespaceImportAccess: every task is needed here
    return { value: await tasks[name](withoutStandIns(input) as never) };
  } catch (error) {
    // An error that crosses threads by itself loses its name, which is what marks bad input.
    const { name: errorName, message, stack, faults, place } = error as InputError;
    return { name: errorName, message, stack, faults, place };
  }
}
