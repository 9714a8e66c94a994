import type { ReactNode } from "react";
import { SchemaForm } from "@/components/forms/schema-form";
import { methodOf } from "@/lib/methods";
import { MODEL_STATEMENT } from "@/lib/rehearsal/model";
import { modelSchema, type RaterModel } from "@/lib/rehearsal/settings";

interface ModelFormProps {
  method: string;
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
        Quality runs from 0, the bottom of the scale, to 1, the top. {methodOf({ method }).simulated.description}
      </p>
      <SchemaForm schema={modelSchema} value={model} onChange={onChange} />
    </>
  );
}
