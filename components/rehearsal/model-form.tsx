import type { ReactNode } from "react";
import { SchemaForm } from "@/components/forms/schema-form";
import type { Method } from "@/lib/protocol/schema";
import { MODEL_STATEMENT } from "@/lib/rehearsal/model";
import { modelSchema, type RaterModel } from "@/lib/rehearsal/settings";

const HOW_THEY_ANSWER: Record<Method, string> = {
  single: "Continuous feedback follows the same measures moment by moment, one reaction lag late.",
  degradation: "The second clip is rated, and continuous feedback follows it one reaction lag late.",
  pair: "Of a pair, they choose the clip whose quality plus noise is higher.",
  detection: "They notice the flaw with a chance of 1 − quality, shifted by their bias, and otherwise guess.",
};

interface ModelFormProps {
  method: Method;
  model: RaterModel;
  onChange: (model: RaterModel) => void;
}

export function ModelForm({ method, model, onChange }: ModelFormProps): ReactNode {
  return (
    <>
      <ul className="space-y-1 rounded-md bg-paper px-3 py-2 font-mono text-xs">
        {MODEL_STATEMENT.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      <p className="max-w-3xl text-muted text-sm">
        Quality runs from 0, the bottom of the scale, to 1, the top. {HOW_THEY_ANSWER[method]}
      </p>
      <SchemaForm schema={modelSchema} value={model} onChange={onChange} />
    </>
  );
}
