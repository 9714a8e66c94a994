"use client";

import type { ReactNode } from "react";
import { ActionButton, DialogButton } from "@/components/ui/action-button";
import type { ButtonLook } from "@/components/ui/button";
import { CheckboxField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { api } from "@/lib/browser/api";
import type { Stage } from "@/lib/protocol/stage";
import type { PoolingWarning } from "@/lib/results/analysis-plan/pooling";
import { describePoolingWarning } from "@/lib/results/analysis-plan/words";

interface OpenButtonProps extends ButtonLook {
  id: string;
  stage: Stage;
  label: string;
  warning: PoolingWarning | null;
  /** Given, the button asks first even without a warning. */
  question?: { title: string; submitLabel: string; explanation: ReactNode };
}

function PoolingChoice({ warning, stage }: { warning: PoolingWarning; stage: Stage }): ReactNode {
  const choice = (value: string, label: string, hint: string) => (
    <CheckboxField type="radio" name="pool" required value={value} label={label} hint={hint} />
  );
  return (
    <>
      <Notice tone="warning">{describePoolingWarning(warning, stage)}</Notice>
      {!warning.obstacle && (
        <>
          {choice("yes", "Pool them", "People would answer both alike. The methods paragraph says what changed.")}
          {choice("no", "Keep them apart", "The earlier sessions stay stored, and can be analysed by their version.")}
        </>
      )}
    </>
  );
}

export function OpenButton({ id, stage, label, warning, question, ...look }: OpenButtonProps): ReactNode {
  const open = (pool: boolean) =>
    api("POST /studies/{id}/open", { params: { id }, body: { stage, pool, waitSeconds: 0 } });
  if (!warning && !question) {
    return (
      <ActionButton {...look} action={() => open(false)}>
        {label}
      </ActionButton>
    );
  }
  return (
    <DialogButton
      {...look}
      label={label}
      title={question?.title ?? "This version asks other questions"}
      submitLabel={question?.submitLabel ?? "Open this version"}
      onSubmit={({ pool }) => open(pool === "yes")}
    >
      {question?.explanation}
      {warning && <PoolingChoice warning={warning} stage={stage} />}
    </DialogButton>
  );
}
