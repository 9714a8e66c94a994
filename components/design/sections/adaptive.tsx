import { type ReactNode, useState } from "react";
import { CheckboxField } from "@/components/ui/field";
import { PROCEDURE_NAMES, PROCEDURES, type ProcedureName } from "@/lib/analysis/adaptive/procedures";
import { withAdaptive } from "@/lib/design/adaptive";
import { listFamilies } from "@/lib/design/families";
import { methodOf } from "@/lib/methods";
import { adaptiveSchema, MOST_STANDARDS } from "@/lib/protocol/adaptive";
import { Choice, Editable, EditButton, FIELD_GRID, NumberSetting, Problems, useSetting } from "../controls";
import { useDesign } from "../design-context";
import { Ladders } from "./ladders";

const TITLES = Object.fromEntries(PROCEDURE_NAMES.map((name) => [name, PROCEDURES[name].title]));

function Standards(): ReactNode {
  const { value: standards = [], onChange } = useSetting<string[] | undefined>("adaptive.standards");
  const names = listFamilies(useDesign().draft).flatMap(({ members }) => members.map(({ name }) => name));
  const unused = names.filter((name) => !standards.includes(name));
  return (
    <div className="space-y-3">
      {standards.map((standard, at) => (
        <div key={standard} className="flex items-end gap-3">
          <div className="w-64">
            <Choice
              title={standards.length > 1 ? `Standard ${at + 1}` : "Standard, which stays fixed"}
              options={Object.fromEntries(
                [...new Set([...names, standard])]
                  .filter((name) => name === standard || !standards.includes(name))
                  .map((name) => [name, name]),
              )}
              value={standard}
              onChange={(name) => onChange(standards.with(at, name))}
            />
          </div>
          {standards.length > 1 && (
            <EditButton
              variant="quiet"
              aria-label={`Remove standard ${at + 1}`}
              onClick={() => onChange(standards.toSpliced(at, 1))}
            >
              Remove
            </EditButton>
          )}
        </div>
      ))}
      <Problems at="adaptive.standards" />
      <EditButton
        disabled={unused.length === 0 || standards.length >= MOST_STANDARDS}
        onClick={() => onChange([...standards, ...unused.slice(0, 1)])}
      >
        Add a standard
      </EditButton>
    </div>
  );
}

function TrackSettings({ hasStandards }: { hasStandards: boolean }): ReactNode {
  const procedure = useSetting<ProcedureName>("adaptive.procedure");
  const { trials, easyEvery } = adaptiveSchema.shape;
  return (
    <>
      <div className={FIELD_GRID}>
        <Choice
          {...procedure}
          title="Procedure"
          description={PROCEDURES[procedure.value].description}
          options={TITLES}
        />
        <NumberSetting
          at="adaptive.trials"
          schema={trials}
          title="Trials in each track"
          description="Its easy trials included."
        />
        <NumberSetting
          at="adaptive.easyEvery"
          schema={easyEvery}
          title="One easy trial in"
          description="It shows an end of the ladder. Empty is none."
        />
      </div>
      {hasStandards && <Standards />}
      <Problems at="adaptive" />
      <Ladders />
    </>
  );
}

/** Folded away until it is used, and absent under a method that has no adaptive form. */
export function AdaptiveTracks(): ReactNode {
  const { draft, edit } = useDesign();
  const [startsOpen] = useState(draft.adaptive !== undefined);
  const form = methodOf(draft).adaptive;
  if (!form) return null;
  return (
    <details open={startsOpen} className="rounded-lg border border-line bg-white px-5 py-4">
      <summary className="cursor-pointer font-medium text-accent text-sm">{form.words.title}</summary>
      <Editable className="mt-4 space-y-4">
        <CheckboxField
          label={form.words.offer}
          hint={`${form.words.description} Participants need the network throughout, and Repeats is set to 0.`}
          checked={draft.adaptive !== undefined}
          onChange={({ target }) => edit(withAdaptive(draft, target.checked))}
        />
        {draft.adaptive && <TrackSettings hasStandards={form.hasStandards} />}
      </Editable>
    </details>
  );
}
