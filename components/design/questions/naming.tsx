import type { ReactNode } from "react";
import { unusedName } from "@/lib/design/special-conditions";
import { TextSetting } from "../controls";

/** A question or an item that has yet to be written. */
export function blankAmong(others: readonly { id: string }[], noun = "question"): { id: string; label: string } {
  const taken = others.map(({ id }) => id);
  return { id: unusedName(noun, taken, ""), label: "" };
}

export function QuestionNaming({ at }: { at: string }): ReactNode {
  return (
    <div className="grid items-start gap-x-4 gap-y-3 sm:grid-cols-[2fr_1fr]">
      <TextSetting at={`${at}.label`} title="Question" />
      <TextSetting at={`${at}.id`} title="Column in exports" />
    </div>
  );
}
