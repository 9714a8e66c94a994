import { type ReactNode, useState } from "react";
import { z } from "zod";
import { NumberInput } from "@/components/forms/typed-input";
import { InputField, SelectField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { explain } from "@/lib/browser/explain";
import { InputError } from "@/lib/input-error";
import { parseJsonFile } from "@/lib/json-file";
import { type Limits, limitsSchema } from "@/lib/replication/check/limits";
import { type RatingModel, readRatingModel } from "@/lib/replication/rating/model-file";
import { modelFacts } from "@/lib/replication/rating/wording";
import { goalOf } from "@/lib/replication/search/goal";
import type { AimSettings, Chosen } from "./aim";

interface FileProps<Content> {
  label: string;
  hint: string;
  chosen: Chosen<Content> | null;
  read: (bytes: Uint8Array, name: string) => Content;
  onChange: (chosen: Chosen<Content> | null) => void;
}

function JsonFileField<Content>({ label, hint, chosen, read, onChange }: FileProps<Content>): ReactNode {
  const [error, setError] = useState<string | null>(null);
  const choose = async (input: HTMLInputElement): Promise<void> => {
    const file = input.files?.[0];
    if (!file) return;
    try {
      onChange({ name: file.name, content: read(new Uint8Array(await file.arrayBuffer()), file.name) });
      setError(null);
    } catch (failure) {
      onChange(null);
      setError(explain(failure));
      // So that choosing the same file again, once mended, counts as a change.
      input.value = "";
    }
  };
  return (
    <>
      <InputField
        type="file"
        accept=".json,application/json"
        label={label}
        hint={chosen ? `Using ${chosen.name}.` : hint}
        className="control file:mr-3 file:font-medium file:text-accent"
        onChange={({ target }) => choose(target)}
      />
      {error && <Notice tone="error">{error}</Notice>}
    </>
  );
}

function readLimits(bytes: Uint8Array, name: string): Limits {
  const limits = parseJsonFile(bytes, name, () => limitsSchema);
  if (goalOf({ limits }, []).kind === "limits") return limits;
  throw new InputError(`${name} gives no artefact a "most", so there is nothing to stay under.`);
}

interface AimProps {
  /** Of the selected replica. */
  letter: string;
  settings: AimSettings;
  onChange: (change: Partial<AimSettings>) => void;
}

export function AimForm({ letter, settings, onChange }: AimProps): ReactNode {
  const { aim, among, model, minRating, limits } = settings;
  const chooseModel = (chosen: Chosen<RatingModel> | null): void => {
    const [before, scale] = [model?.content.scale, chosen?.content.scale];
    const isNewScale = scale && (scale.min !== before?.min || scale.max !== before.max);
    onChange({ model: chosen, minRating: isNewScale ? (scale.min + scale.max) / 2 : minRating });
  };
  return (
    <div className="space-y-4">
      <SelectField
        label="A setting must"
        value={aim}
        onChange={({ target }) => onChange({ aim: target.value as AimSettings["aim"] })}
      >
        <option value="no worse">look no worse than {letter}</option>
        <option value="rating">keep a rating</option>
        <option value="limits">stay under limits</option>
      </SelectField>
      {aim === "rating" && (
        <JsonFileField
          label="Model file"
          hint="The model.json from a study's results. It stays in your browser."
          chosen={model}
          read={readRatingModel}
          onChange={chooseModel}
        />
      )}
      {aim === "rating" && model && (
        <>
          <NumberInput
            title="Rating to keep"
            schema={z.number().min(model.content.scale.min).max(model.content.scale.max)}
            value={minRating}
            onChange={(rating) => rating !== null && onChange({ minRating: rating })}
          />
          <p className="text-muted text-xs">{modelFacts(model.content).statement}</p>
        </>
      )}
      {aim === "limits" && (
        <JsonFileField
          label="Limits file"
          hint="The same file that ghostlap check takes."
          chosen={limits}
          read={readLimits}
          onChange={(chosen) => onChange({ limits: chosen })}
        />
      )}
      <SelectField
        label="Try"
        value={among}
        onChange={({ target }) => onChange({ among: target.value as AimSettings["among"] })}
      >
        <option value="usual">the usual schemes, and every plug-in</option>
        <option value="sweep">the points of the Sweep page</option>
      </SelectField>
    </div>
  );
}
