"use client";

import { type ReactNode, useState } from "react";
import { SelectField } from "@/components/ui/field";
import type { EquivalenceTable } from "@/lib/maths/equivalence";
import { ControlRow } from "./parts";
import type { ScaleView } from "./view";

export interface Pair {
  from: string;
  to: string;
}

export function tableFor(tables: readonly EquivalenceTable[], { from, to }: Pair): EquivalenceTable | undefined {
  return tables.find((table) => table.from === from && table.to === to);
}

/** The two families that a view compares, and the controls that choose them. Null with fewer than two. */
export function useFamilyPair({ results }: ScaleView): { pair: Pair | null; controls: ReactNode } {
  const [wanted, setWanted] = useState<Pair | null>(null);
  const names = results.families.map(({ family }) => family);
  const table = (wanted && tableFor(results.equivalence, wanted)) ?? results.equivalence[0];
  if (!table) return { pair: null, controls: null };
  const pair = { from: table.from, to: table.to };
  const select = (label: string, side: keyof Pair, other: keyof Pair) => (
    <SelectField
      label={label}
      value={pair[side]}
      onChange={({ target: { value } }) =>
        setWanted({ ...pair, [side]: value, [other]: value === pair[other] ? pair[side] : pair[other] })
      }
    >
      {names.map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </SelectField>
  );
  const controls = (
    <ControlRow>
      {select("Read from", "from", "to")}
      {select("Read to", "to", "from")}
    </ControlRow>
  );
  return { pair, controls };
}
