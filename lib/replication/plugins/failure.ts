import { InputError } from "@/lib/input-error";
import type { PluginPose } from "./plugin";

/** The longest that a plug-in may take to load, or over one step. */
export const PLUGIN_PATIENCE_SECONDS = 5;
/** In metres or radians. */
const LARGEST_VALUE = 1e9;
const LONGEST_QUOTE = 300;

export function shortened(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  return line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line;
}

/** `what` is such as "threw an error", and `detail` is in the plug-in's own words. */
export function pluginFailure(kind: string, what: string, time: number, detail = ""): InputError {
  const when = `at clip time ${Number(time.toFixed(3))} s${time < 0 ? " (in the lead-in)" : ""}`;
  return new InputError(`the plug-in "${kind}" ${what} ${when}${detail.trim() && `: ${shortened(detail)}`}`);
}

export function pluginNotLoaded(kind: unknown, loaded: readonly { kind: string }[]): string {
  const others =
    loaded.length > 0 ? `the plug-ins loaded are ${loaded.map((each) => each.kind).join(", ")}` : "none is loaded";
  const fault =
    typeof kind === "string" ? `no plug-in declares the receiver ${JSON.stringify(kind)}` : 'expected a "kind"';
  return `${fault} (${others}). Start Ghostlap with --plugin FILE or --program KIND=COMMAND, or give the library its option "plugins"`;
}

const REQUIRED = ["x", "y", "heading"] as const;
const NUMBERS = [...REQUIRED, "z", "pitch", "roll", "steering"] as const;

function describeValue(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (Array.isArray(value)) return "a list";
  return typeof value === "function" || (typeof value === "object" && value !== null) ? "not a number" : String(value);
}

/** A copy of what a step gave, since a plug-in may go on to change its own. */
export function checkedPose(given: unknown, kind: string, time: number): PluginPose {
  const refuse = (why: string): InputError => pluginFailure(kind, "gave no pose", time, why);
  if (typeof given !== "object" || given === null) throw refuse(`it gave ${describeValue(given)}`);
  const fields = given as Record<string, unknown>;
  const pose: PluginPose = { x: 0, y: 0, heading: 0 };
  for (const [index, key] of NUMBERS.entries()) {
    const value = fields[key];
    if (value === undefined && index >= REQUIRED.length) continue;
    if (typeof value !== "number" || !(Math.abs(value) <= LARGEST_VALUE))
      throw refuse(`${key} is ${describeValue(value)}`);
    pose[key] = value;
  }
  if (fields.jump) pose.jump = true;
  return pose;
}
