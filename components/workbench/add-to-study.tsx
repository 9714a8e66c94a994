import { type ReactNode, useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { InputField, SelectField } from "@/components/ui/field";
import { NumberField, submittedNumber } from "@/components/ui/number-field";
import { itemAt } from "@/lib/arrays";
import type { GridDesign } from "@/lib/design/grid";
import { InputError } from "@/lib/input-error";
import { conditionSchema } from "@/lib/protocol/schema";
import { labelOf, nameOf } from "./bench";
import { useWorkbench } from "./context";
import { StudyForm } from "./study-form";
import { useDriveFile } from "./use-drive-file";

export function AddToStudy({ onClose }: { onClose: () => void }): ReactNode {
  const { bench } = useWorkbench();
  const [index, setIndex] = useState(bench.selected);
  const replica = itemAt(bench.replicas, index);
  const driveFile = useDriveFile(replica.recipe);

  const additionsOf = (fields: Record<string, string>): GridDesign => {
    const name = fields.name?.trim();
    const family = fields.family?.trim() || null;
    const level = submittedNumber(fields.level);
    if (!name) throw new InputError("Give the condition a name.");
    if ((family === null) !== (level === null)) throw new InputError("Give both a family and a level, or neither.");
    const clips = [replica.recipe];
    return { conditions: [{ name, family, level, role: "test", clips, clipsShown: null, view: null }], families: [] };
  };

  return (
    <Dialog title="Add to study" onClose={onClose}>
      <StudyForm submitLabel="Add condition" additionsOf={additionsOf}>
        <SelectField
          label="Replica"
          hint={driveFile.describe()}
          value={index}
          onChange={(event) => setIndex(Number(event.target.value))}
        >
          {bench.replicas.map((each, at) => (
            <option key={labelOf(each, at)} value={at}>
              {labelOf(each, at)}
            </option>
          ))}
        </SelectField>
        {/* These describe one replica, so each starts afresh. */}
        <div key={index} className="grid grid-cols-2 gap-x-3 gap-y-4 *:first:col-span-full">
          <InputField label="Condition name" name="name" maxLength={120} defaultValue={nameOf(replica)} />
          <InputField
            label="Family"
            name="family"
            maxLength={80}
            hint="Optional. Conditions that differ in one number."
          />
          <NumberField
            label="Level"
            name="level"
            schema={conditionSchema.shape.level}
            hint="That number, such as the threshold."
          />
        </div>
      </StudyForm>
    </Dialog>
  );
}
