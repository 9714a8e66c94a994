import { splitAtAdvice } from "@/lib/analysis/files/advice";
import {
  filterParts,
  flagOf,
  isList,
  isSwitch,
  LABELS,
  LAYOUT_WORDS,
  type SettingKey,
  type Settings,
} from "./settings";

// The readers advise flags. A page names the controls instead, and can set them where the advice leaves nothing open.

export interface Remedy {
  text: string;
  apply?(settings: Settings): Settings;
}

/** A control, and the value for it unless that is for the user to say. */
type Step = [key: SettingKey, value: string | undefined];

const KEYS = Object.keys(LABELS) as SettingKey[];

function stepsOfFlag(flag: string, word: string | undefined): Step[] {
  const value = word !== undefined && /(?:^|=)(?:NAME|VALUE)$/.test(word) ? undefined : word;
  if (flag === "--pairs") return [["layout", "pairs"]];
  if (flag === "--scale") return [["rating", value]];
  if (flag === "--range") return (["min", "max"] as const).map((key, end) => [key, value?.split("..")[end]]);
  const key = KEYS.find((each) => (flag === "--column" ? word?.startsWith(`${each}=`) : flagOf(each) === flag));
  if (!key) return [];
  return [[key, isSwitch(key) ? "" : flag === "--column" ? value?.slice(key.length + 1) : value]];
}

function describe([key, value]: Step): string {
  const label = `“${LABELS[key]}”`;
  if (value === undefined) return `use ${label}`;
  if (isSwitch(key)) return `tick ${label}`;
  if (key === "where") {
    const filter = filterParts(value);
    return `add to ${label}: ${filter.column} ${filter.keeps ? "is" : "is not"} ${filter.value || "empty"}`;
  }
  if (isList(key)) return `tick ${value} under ${label}`;
  const layout = Object.entries(LAYOUT_WORDS).find(([name]) => key === "layout" && name === value)?.[1];
  return `set ${label} to ${layout ? `“${layout}”` : value}`;
}

function withStep(settings: Settings, [key, value = ""]: Step): Settings {
  if (isList(key)) return { ...settings, [key]: [...new Set([...(settings[key] ?? []), value])] };
  return { ...settings, [key]: isSwitch(key) || value };
}

function remedyOf(words: readonly string[]): Remedy {
  const steps = words.flatMap((word, at) => {
    const next = words[at + 1];
    return word.startsWith("--") ? stepsOfFlag(word, next?.startsWith("--") ? undefined : next) : [];
  });
  if (steps.length === 0) return { text: "at the command line" };
  const text = steps.map(describe).join(" and ");
  return steps.some(([, value]) => value === undefined)
    ? { text }
    : { text, apply: (settings) => steps.reduce(withStep, settings) };
}

/** A message's text, with each piece of advice in it as one remedy or a choice of two. */
export function withRemedies(message: string): (string | Remedy[])[] {
  const named = message.replace(/^--[a-z-]+(?=:)/, (flag) => {
    const key = KEYS.find((each) => flagOf(each) === flag);
    return key ? LABELS[key] : flag;
  });
  return splitAtAdvice(named).map((part) => {
    if (typeof part === "string") return part;
    const [flag = "", one = "", or, other] = part;
    return or === "or" && other ? [remedyOf([flag, one]), remedyOf([flag, other])] : [remedyOf(part)];
  });
}
