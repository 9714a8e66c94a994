"use client";

import { type ReactNode, useState } from "react";
import { SelectField } from "@/components/ui/field";
import { type CurveView, type FamilyPair, tableFor } from "@/lib/results/scale-view";
import { ControlRow } from "./parts";

/** The two families that a view compares, and the controls that choose them. Null with fewer than two. */
export function useFamilyPair({ results }: CurveView): { pair: FamilyPair | null; controls: ReactNode } {
  const [wanted, setWanted] = useState<FamilyPair | null>(null);
  const names = results.families.map(({ family }) => family);
  const table = (wanted && tableFor(results.equivalence, wanted)) ?? results.equivalence[0];
  if (!table) return { pair: null, controls: null };
  const pair = { from: table.from, to: table.to };
  const select = (label: string, side: keyof FamilyPair, other: keyof FamilyPair) => (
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
