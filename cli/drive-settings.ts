import { Option } from "commander";
import { SETTING_FLAGS } from "@/lib/replication/traces/library/flags";
import { flagOf, LOG_ROLES, TRACE_ROLES } from "@/lib/replication/traces/reading/columns";
import { DIMENSIONS } from "@/lib/replication/traces/reading/units";

function given(entries: [string, unknown][]): Record<string, unknown> | undefined {
  const set = entries.filter(([, value]) => value !== undefined);
  return set.length > 0 ? Object.fromEntries(set) : undefined;
}

/** The flags as a recipe would write them. */
export function settingsOf(flags: object): Record<string, unknown> {
  const options: Record<string, unknown> = { ...flags };
  const after = (flag: string) => options[new Option(flag).attributeName()];
  const columns = given([...TRACE_ROLES, ...LOG_ROLES].map((role) => [role, after(flagOf(role))]));
  const units = given(DIMENSIONS.map((dimension) => [dimension, after(`--${dimension}-unit`)]));
  const plain = Object.entries(SETTING_FLAGS).map(([key, flag]): [string, unknown] => [key, after(flag)]);
  const corrections = options.corrections === false ? false : undefined;
  return given([...plain, ...Object.entries({ columns, units, corrections })]) ?? {};
}
