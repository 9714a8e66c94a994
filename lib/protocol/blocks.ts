import { groupBy, itemAt } from "@/lib/arrays";
import type { Condition, FactorValue, Protocol } from "./schema";

/** Conditions that are shown together. */
export interface Block {
  /** Of the factor, as text. Null where the protocol has no blocks. */
  value: string | null;
  conditions: number[];
}

export function factorOf({ factors }: Pick<Condition, "factors">, name: string): FactorValue | undefined {
  return factors && Object.hasOwn(factors, name) ? factors[name] : undefined;
}

/** Those that lack the factor, such as a hidden benchmark or an attention clip, are dealt to the blocks in turn. */
export function blocksAmong({ blocks, conditions }: Protocol, indexes: number[]): Block[] {
  if (!blocks) return [{ value: null, conditions: indexes }];
  const byValue = groupBy(indexes, (index) => factorOf(itemAt(conditions, index), blocks.by)?.toString());
  const found = [...byValue].flatMap(([value, own]) => (value === undefined ? [] : { value, conditions: own }));
  if (found.length === 0) return [{ value: null, conditions: indexes }];
  for (const [turn, index] of (byValue.get(undefined) ?? []).entries())
    itemAt(found, turn % found.length).conditions.push(index);
  return found.map(({ value, conditions: own }) => ({
    value,
    conditions: own.toSorted((first, second) => first - second),
  }));
}

export function blockPage({ blocks }: Pick<Protocol, "blocks">, value: string): string | undefined {
  return blocks?.pages?.find((page) => page.value === value)?.text || undefined;
}
