"use client";

import { type ReactNode, useState } from "react";
import { ActionButton, DialogButton } from "@/components/ui/action-button";
import { CopyField } from "@/components/ui/copy-field";
import { InputField } from "@/components/ui/field";
import { LocalTime } from "@/components/ui/local-time";
import { Notice } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import type { TokenSummary } from "@/lib/api/accounts";
import { api } from "@/lib/browser/api";
import { NewPasswordField } from "./new-password-field";

export function ApiTokens({ tokens }: { tokens: TokenSummary[] }): ReactNode {
  const [made, setMade] = useState<{ id: string; token: string }>();
  const revoke = (id: string): ReactNode => (
    <ActionButton size="small" variant="danger" action={() => api("DELETE /tokens/{token}", { params: { token: id } })}>
      Revoke
    </ActionButton>
  );
  return (
    <>
      {tokens.length > 0 && (
        <Table
          stacks
          caption="API tokens"
          rows={tokens}
          rowKey={({ id }) => id}
          columns={[
            { header: "Name", wraps: true, stacked: "line", cell: ({ name }) => name },
            { header: "Made", cell: ({ createdAt }) => <LocalTime at={createdAt} /> },
            { header: "Actions", stacked: "bare", cell: ({ id }) => revoke(id) },
          ]}
        />
      )}
      {made && tokens.some(({ id }) => id === made.id) && (
        <>
          <Notice tone="good">Copy the new token now. It is not shown again.</Notice>
          <CopyField label="New token" value={made.token} />
        </>
      )}
      <DialogButton
        label="New token"
        title="New API token"
        submitLabel="Make the token"
        onSubmit={async ({ name = "" }) => setMade(await api("POST /tokens", { body: { name } }))}
      >
        <InputField label="Name" hint="What it is for. The audit log shows it." name="name" required />
      </DialogButton>
    </>
  );
}

export function ChangePassword({ leastLength }: { leastLength: number }): ReactNode {
  const [changed, setChanged] = useState(false);
  return (
    <>
      {changed && (
        <Notice tone="good">
          Your password has been changed, and your other browsers are signed out. Your API tokens still work.
        </Notice>
      )}
      <DialogButton
        label="Change password"
        title="Change your password"
        submitLabel="Change it"
        onSubmit={({ current = "", password = "" }) =>
          api("PUT /password", { body: { current, password } }).then(() => setChanged(true))
        }
      >
        <InputField label="Current password" name="current" type="password" autoComplete="current-password" required />
        <NewPasswordField label="New password" leastLength={leastLength} />
      </DialogButton>
    </>
  );
}
