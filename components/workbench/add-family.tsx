import { type ReactNode, useMemo, useState } from "react";
import { formatMeasure } from "@/components/recipe/measures";
import { Dialog } from "@/components/ui/dialog";
import { CheckboxField, InputField, SelectField } from "@/components/ui/field";
import { itemAt } from "@/lib/arrays";
import type { GridDesign } from "@/lib/design/grid";
import { InputError } from "@/lib/input-error";
import type { SweepPoint } from "@/lib/replication/sweep";
import { StudyForm } from "./study-form";
import { asFamily, levelOf, sweptFamilies } from "./sweep-families";
import { menuLabel, parameterLabel } from "./sweep-of";

const LONGEST_FAMILY_NAME = 80;

function describeCost({ measures: { meanError, bytesPerSecond } }: SweepPoint): string {
  const error = typeof meanError === "number" && `mean error ${formatMeasure(meanError)} m`;
  const bandwidth = typeof bytesPerSecond === "number" && `${formatMeasure(bytesPerSecond)} B/s`;
  return [error, bandwidth].filter(Boolean).join(", ");
}

/** Sends chosen points of a sweep to a study, as the levels of one family. */
export function AddFamily({ points, onClose }: { points: SweepPoint[]; onClose: () => void }): ReactNode {
  const families = useMemo(() => sweptFamilies(points), [points]);
  const [index, setIndex] = useState(0);
  const family = itemAt(families, index);
  const { recipe, settings } = itemAt(family.points, 0);

  const additionsOf = (fields: Record<string, string>): GridDesign => {
    const name = fields.family?.trim();
    const chosen = family.points.filter((point) => `level ${levelOf(point)}` in fields);
    if (!name) throw new InputError("Give the family a name.");
    if (chosen.length === 0) throw new InputError("Tick at least one point.");
    return asFamily(
      { name, unit: family.unit, direction: fields.direction === "rising" ? "rising" : "falling" },
      chosen,
    );
  };

  return (
    <Dialog title="Add points to a study" onClose={onClose}>
      <StudyForm submitLabel="Add as a family" additionsOf={additionsOf}>
        <SelectField label="Points of" value={index} onChange={(event) => setIndex(Number(event.target.value))}>
          {families.map(({ label }, at) => (
            <option key={label} value={at}>
              {menuLabel(label, points)}
            </option>
          ))}
        </SelectField>
        <div key={index} className="space-y-4">
          <fieldset>
            <legend className="mb-1 font-medium text-sm">{parameterLabel(recipe, itemAt(settings, 0).path)}</legend>
            <div className="grid max-h-56 gap-2 overflow-y-auto rounded-md border border-line p-2 sm:grid-cols-2">
              {family.points.map((point) => (
                <CheckboxField
                  key={levelOf(point)}
                  name={`level ${levelOf(point)}`}
                  label={levelOf(point)}
                  hint={describeCost(point)}
                  defaultChecked
                />
              ))}
            </div>
          </fieldset>
          <div className="grid gap-3 sm:grid-cols-2">
            <InputField
              label="Family name"
              name="family"
              maxLength={LONGEST_FAMILY_NAME}
              defaultValue={family.name.slice(0, LONGEST_FAMILY_NAME)}
            />
            <SelectField label="As the level grows, ratings" name="direction" defaultValue={family.direction}>
              <option value="falling">should fall</option>
              <option value="rising">should rise</option>
            </SelectField>
          </div>
        </div>
      </StudyForm>
    </Dialog>
  );
}
