import { z } from "zod";
import {
  type ContrastSide,
  type InferenceOptions,
  MOST_BETWEEN_FACTORS,
  MOST_WITHIN_FACTORS,
  type PlannedContrast,
} from "@/lib/analysis/inference/types";
import { groupBy, itemAt } from "@/lib/arrays";
import { InputError, parseInput } from "@/lib/input-error";

export interface InferenceFlags
  extends Partial<Record<"within" | "between" | "pairwise", string>>,
    Partial<Record<"contrast" | "equivalent" | "reference", string[]>> {
  mainEffects?: boolean;
  margin?: string | string[];
}

function factorList(flag: string, text: string | undefined, most = Infinity): string[] {
  const names = z.array(z.string().trim().min(1, "a factor has no name")).max(most, `expected at most ${most} factors`);
  return parseInput(names, text?.split(",") ?? [], flag);
}

/** "spatial 6 vs time-space 2". */
export function sidesIn(flag: string, text: string): [string, string] {
  const [first, second, ...more] = text.split(/\s+vs\.?\s+/).map((side) => side.trim());
  if (first && second && more.length === 0) return [first, second];
  throw new InputError(`${flag}: expected two sides with " vs " between them, in quotes, not "${text}"`);
}

function levelOfFactor(flag: string, text: string): [factor: string, level: string] {
  const [factor, level] = (/^([^=]*)=(.*)$/s.exec(text) ?? []).slice(1).map((part) => part.trim());
  if (factor && level) return [factor, level];
  throw new InputError(`${flag}: expected FACTOR=LEVEL, not "${text}"`);
}

/** A stimulus's name, or "sender=spatial,latency=100". A comma that no factor follows is part of a level. */
function sideOf(flag: string, text: string): ContrastSide {
  if (!text.includes("=")) return { stimulus: text };
  const named = text.split(/,(?=[^,=]+=)/).map((part) => levelOfFactor(flag, part));
  const byFactor = [...groupBy(named, ([factor]) => factor)];
  return Object.fromEntries(byFactor.map(([factor, own]) => [factor, own.map(([, level]) => level)]));
}

function contrastsIn(flag: string, texts: readonly string[] = []): PlannedContrast[] {
  return texts.map((text) => {
    const [first, second] = sidesIn(flag, text);
    return { first: sideOf(flag, first), second: sideOf(flag, second) };
  });
}

/** One for all the equivalence tests, or one for each. */
function marginsIn({ margin = [], equivalent = [] }: InferenceFlags): number[] {
  const margins = [margin].flat();
  if (margins.length === 0 && equivalent.length > 0)
    throw new InputError("--equivalent needs --margin, the largest difference that does not matter");
  if (margins.length > 0 && equivalent.length === 0)
    throw new InputError("--margin needs --equivalent, the two sides to compare");
  if (margins.length > 1 && margins.length !== equivalent.length)
    throw new InputError("--margin: expected one, or one for each --equivalent");
  return margins.map((text) => {
    if (/^\d{0,15}\.?\d+$/.test(text) && Number(text) > 0) return Number(text);
    throw new InputError(`--margin: expected a number above 0, such as 0.5, not "${text}"`);
  });
}

export function parseInferenceFlags(flags: InferenceFlags): Required<Omit<InferenceOptions, "tests" | "measure">> {
  const within = factorList("--within", flags.within, MOST_WITHIN_FACTORS);
  const between = factorList("--between", flags.between, MOST_BETWEEN_FACTORS);
  if (flags.mainEffects && within.length + between.length === 0)
    throw new InputError("--main-effects needs a model: give --within or --between");
  const references = (flags.reference ?? []).map((text) => levelOfFactor("--reference", text));
  const [stray] = references.find(([factor]) => ![...within, ...between].includes(factor)) ?? [];
  if (stray !== undefined) throw new InputError(`--reference: ${stray} is no factor of --within or --between`);
  const margins = marginsIn(flags);
  return {
    within,
    between,
    interactions: !flags.mainEffects,
    levelOrder: Object.fromEntries(references.map(([factor, level]) => [factor, [level]])),
    contrasts: contrastsIn("--contrast", flags.contrast),
    pairwise: factorList("--pairwise", flags.pairwise),
    equivalences: contrastsIn("--equivalent", flags.equivalent).map((contrast, at) => ({
      ...contrast,
      margin: itemAt(margins, at % margins.length),
    })),
  };
}
