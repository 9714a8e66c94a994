import type { ReactNode } from "react";
import { NumberInput, TypedInput } from "@/components/forms/typed-input";
import { Dialog } from "@/components/ui/dialog";
import { CheckboxField } from "@/components/ui/field";
import { itemAt } from "@/lib/arrays";
import { withCondition } from "@/lib/design/families";
import { type Condition, conditionSchema } from "@/lib/protocol/schema";
import { isRecipe } from "@/lib/protocol/video-clip";
import { ClipsEditor, DoneButton, MOST_CLIPS } from "./clips-editor";
import { Choice, Editable, Problems, TextSetting, useSetting } from "./controls";
import { useDesign } from "./design-context";
import { PictureForm } from "./picture-form";

export const ROLE_TITLES: Record<Condition["role"], string> = {
  test: "Under test",
  "hidden-benchmark": "Hidden benchmark",
  "attention-low": "Obviously bad",
  "attention-high": "Obviously good",
};

export function ConditionDialog({ index, onClose }: { index: number; onClose: () => void }): ReactNode {
  const { draft, edit } = useDesign();
  const condition = itemAt(draft.conditions, index);
  const { family, level, clips, clipsShown, view } = condition;
  const at = `conditions.${index}`;
  const change = (changes: Partial<Condition>): void => edit(withCondition(draft, index, { ...condition, ...changes }));
  return (
    <Dialog wide title={`Condition: ${condition.name}`} onClose={onClose}>
      <Editable className="grid grid-cols-2 items-start gap-3 sm:grid-cols-[3fr_3fr_1.2fr_2fr]">
        <TextSetting at={`${at}.name`} title="Name" />
        <TypedInput
          title="Family"
          placeholder="none"
          value={family}
          read={(text) => text.trim() || null}
          write={(name) => name ?? ""}
          onChange={(name) => change({ family: name, ...(name === null && { level: null }) })}
          fault={useSetting(`${at}.family`).fault}
        />
        <NumberInput
          title="Level"
          schema={conditionSchema.shape.level}
          value={level}
          onChange={(next) => change({ level: next })}
        />
        <Choice title="Role" options={ROLE_TITLES} {...useSetting<Condition["role"]>(`${at}.role`)} />
        <Problems at={at} />
      </Editable>
      <hr className="border-line" />
      <ClipsEditor
        clips={clips}
        most={MOST_CLIPS}
        view={view ?? draft.view}
        onChange={(next) => change({ clips: next, clipsShown: clipsShown && Math.min(clipsShown, next.length) })}
      >
        <Problems at={`${at}.clips`} within />
        <Editable className="space-y-3 border-line border-t pt-3 empty:hidden">
          {clips.length > 1 && (
            <ClipsShown count={clips.length} value={clipsShown} onChange={(next) => change({ clipsShown: next })} />
          )}
          {clips.some(isRecipe) && (
            <>
              <CheckboxField
                label="Give this condition a camera of its own"
                checked={view !== null}
                onChange={() => change({ view: view ? null : draft.view })}
              />
              {view && <PictureForm value={view} onChange={(next) => change({ view: next })} />}
            </>
          )}
        </Editable>
      </ClipsEditor>
      <DoneButton />
    </Dialog>
  );
}

interface ClipsShownProps {
  count: number;
  value: number | null;
  onChange: (value: number | null) => void;
}

export function ClipsShown({ count, value, onChange }: ClipsShownProps): ReactNode {
  const fewer = Array.from({ length: count - 1 }, (_, index) => [index + 1, `${index + 1} of ${count}, in rotation`]);
  return (
    <Choice
      title="Clips that each participant sees"
      options={{ ...Object.fromEntries(fewer), all: `All ${count}` }}
      value={value === null || value >= count ? "all" : String(value)}
      onChange={(next) => onChange(next === "all" ? null : Number(next))}
    />
  );
}
