"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ActionButton, DialogButton } from "@/components/ui/action-button";
import { InputField, SelectField } from "@/components/ui/field";
import type { BodyOf } from "@/lib/api/calls";
import { api } from "@/lib/browser/api";
import type { Payment, StoredSession } from "@/lib/results/stored";
import { PAYMENT_LABELS } from "./session-badges";

interface SessionActionsProps {
  studyId: string;
  session: Pick<
    StoredSession,
    "participant" | "stage" | "payment" | "paymentReason" | "exclusionReason" | "withdrawnAt" | "screenedOut"
  >;
}

/** A reason belongs to the decision that it was given for, and does not carry over to another. */
function PaymentFields({ payment, paymentReason }: Pick<StoredSession, "payment" | "paymentReason">): ReactNode {
  const [status, setStatus] = useState<string>(payment);
  const [typed, setTyped] = useState<string>();
  const reason = typed ?? (status === payment ? (paymentReason ?? "") : "");
  return (
    <>
      <SelectField label="Payment" name="status" value={status} onChange={(event) => setStatus(event.target.value)}>
        {Object.entries(PAYMENT_LABELS).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </SelectField>
      <InputField
        label="Reason"
        hint="Needed to refuse payment."
        name="reason"
        required={status === "refused"}
        value={reason}
        onChange={(event) => setTyped(event.target.value)}
      />
    </>
  );
}

export function SessionActions({ studyId, session }: SessionActionsProps): ReactNode {
  const router = useRouter();
  const { participant, stage, payment, paymentReason, exclusionReason, withdrawnAt, screenedOut } = session;
  const params = { id: studyId, participant };
  const mark = (body: BodyOf<"PATCH /studies/{id}/sessions/{participant}">): Promise<unknown> =>
    api("PATCH /studies/{id}/sessions/{participant}", { params, body });
  const erase = async (): Promise<void> => {
    await api("DELETE /studies/{id}/sessions/{participant}", { params });
    router.push(`/admin/studies/${studyId}/sessions?stage=${stage}`);
  };
  return (
    <>
      <DialogButton
        label="Mark payment"
        title="Mark payment"
        submitLabel="Save"
        onSubmit={({ status, reason }) => mark({ payment: { status: status as Payment, reason } })}
      >
        <p>This has no effect on whether the ratings are used.</p>
        <PaymentFields payment={payment} paymentReason={paymentReason} />
      </DialogButton>
      {withdrawnAt !== null || screenedOut !== null ? null : exclusionReason === null ? (
        <DialogButton
          label="Exclude"
          title="Exclude this session"
          submitLabel="Exclude from the results"
          onSubmit={({ reason = "" }) => mark({ exclusion: { reason } })}
        >
          <p>
            Its ratings leave the results and stay in the exports, marked. Its place is given out again, and the
            participant can still be paid.
          </p>
          <InputField label="Reason" name="reason" required />
        </DialogButton>
      ) : (
        <ActionButton action={() => mark({ exclusion: null })}>Include again</ActionButton>
      )}
      {withdrawnAt === null && (
        <DialogButton
          label="Withdraw"
          title="Withdraw this participant"
          submitLabel="Withdraw for good"
          onSubmit={() => mark({ withdrawn: true })}
        >
          <p>
            For someone who has asked you to. Their answers leave every result and export, and a session that is under
            way stops. Any recruitment id stays, for payment, until you erase them. This cannot be undone.
          </p>
        </DialogButton>
      )}
      <DialogButton
        label="Erase"
        title="Erase this person"
        submitLabel="Erase for good"
        variant="danger"
        onSubmit={erase}
      >
        <p>
          This deletes the session, its answers and its recruitment id, and this study's other sessions with that id.
          Only the pseudonym stays, in the audit log. It cannot be undone, so settle payment first.
        </p>
        <InputField
          label={`Type ${participant} to confirm`}
          name="confirmation"
          required
          pattern={participant}
          autoComplete="off"
        />
      </DialogButton>
    </>
  );
}
