import type { ReactNode } from "react";
import { z } from "zod";
import { NumberInput } from "@/components/forms/typed-input";
import type { RatingScale } from "@/lib/analysis/scale";

interface TargetFieldProps {
  /** Null where it is not known. */
  scale: RatingScale | null;
  value: number | null;
  onChange: (target: number) => void;
}

export function TargetField({ scale, value, onChange }: TargetFieldProps): ReactNode {
  return (
    <NumberInput
      title="Rating to reach"
      schema={scale ? z.number().min(scale.min).max(scale.max) : z.number()}
      value={value}
      onChange={(target) => target !== null && onChange(target)}
    />
  );
}
