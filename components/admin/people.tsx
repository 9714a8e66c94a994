"use client";

import { type ReactNode, useState } from "react";
import { ActionButton, DialogButton } from "@/components/ui/action-button";
import { Card } from "@/components/ui/card";
import { CopyField } from "@/components/ui/copy-field";
import { Dialog } from "@/components/ui/dialog";
import { InputField } from "@/components/ui/field";
import { Badge } from "@/components/ui/notice";
import { Table } from "@/components/ui/table";
import type { AccountRole, Person } from "@/lib/api/accounts";
import { api } from "@/lib/browser/api";
import { loadPage } from "./load-page";

const OWNERS_RIGHTS =
  "An owner can read, export and delete every study, with its recruitment ids, and can remove any account, yours included.";

function RoleButton({ person: { id, name, role }, isYou }: { person: Person; isYou: boolean }): ReactNode {
  const setRole = (role: AccountRole): Promise<unknown> =>
    api("PATCH /people/{person}", { params: { person: id }, body: { role } });
  if (role !== "owner") {
    return (
      <DialogButton
        size="small"
        label="Make owner"
        title={`Make ${name} an owner?`}
        submitLabel="Make them an owner"
        onSubmit={() => setRole("owner")}
      >
        <p>{OWNERS_RIGHTS}</p>
      </DialogButton>
    );
  }
  return (
    <DialogButton
      size="small"
      label="Make researcher"
      title={isYou ? "Stop being an owner?" : `Make ${name} a researcher?`}
      submitLabel={isYou ? "Make me a researcher" : "Make them a researcher"}
      onSubmit={() => setRole("researcher").then(() => isYou && loadPage("/admin"))}
    >
      <p>
        {isYou
          ? "You will see only the studies that you are a member of, and only another owner can undo this. The unused links that you made stop working."
          : "They will see only the studies that they are a member of. The unused links that they made stop working."}
      </p>
    </DialogButton>
  );
}

function RemoveButton({ person: { id, name, email }, isYou }: { person: Person; isYou: boolean }): ReactNode {
  const remove = async ({ confirm = "" }: Record<string, string>): Promise<void> => {
    if (isYou && confirm.trim().toLowerCase() !== email) throw new Error(`Type ${email} to remove your own account.`);
    await api("DELETE /people/{person}", { params: { person: id } });
    if (isYou) await loadPage("/sign-in");
  };
  return (
    <DialogButton
      size="small"
      variant="danger"
      label="Remove"
      title={isYou ? "Remove your own account?" : `Remove ${name}?`}
      submitLabel={isYou ? "Remove my account" : "Remove the account"}
      onSubmit={remove}
    >
      <p>
        {isYou
          ? "You are signed out, and can come back only if another owner invites you. Your API tokens and any unused links that you made stop working. Your studies and uploads stay."
          : "They are signed out. Their API tokens and any unused links that they made stop working. Their studies and uploads stay."}
      </p>
      {isYou && <InputField label={`Type ${email} to confirm`} name="confirm" required autoComplete="off" />}
    </DialogButton>
  );
}

interface PeopleProps {
  people: Person[];
  yourId: string | null;
  linkDays: number;
}

export function People({ people, yourId, linkDays }: PeopleProps): ReactNode {
  const [link, setLink] = useState<{ title: string; url: string; isReset: boolean }>();
  const invite = async (title: string, role: AccountRole): Promise<void> =>
    setLink({ title, isReset: false, ...(await api("POST /people/invitations", { body: { role } })) });
  const reset = async ({ id, name }: Person): Promise<void> => {
    const { url } = await api("POST /people/{person}/reset-link", { params: { person: id } });
    setLink({ title: `Password reset for ${name}`, isReset: true, url });
  };
  const isOnlyOwner = (person: Person): boolean =>
    people.every((each) => (each.role === "owner") === (each === person));
  const actions = (person: Person): ReactNode => (
    <div className="flex flex-wrap items-center gap-2">
      <ActionButton size="small" action={() => reset(person)}>
        Reset password
      </ActionButton>
      {isOnlyOwner(person) ? (
        <span className="text-muted text-xs">The only owner cannot be removed.</span>
      ) : (
        <>
          <RoleButton person={person} isYou={person.id === yourId} />
          <RemoveButton person={person} isYou={person.id === yourId} />
        </>
      )}
    </div>
  );
  const nameOf = ({ id, name }: Person): ReactNode => (
    <>
      <span className="font-medium">{name}</span> {id === yourId && <Badge>You</Badge>}
    </>
  );
  return (
    <Card
      title="Accounts"
      description="Owners see every study and manage accounts. Researchers see the studies that they made or were added to."
      actions={
        <>
          <ActionButton variant="primary" action={() => invite("Invitation for a researcher", "researcher")}>
            Invite a researcher
          </ActionButton>
          <DialogButton
            label="Invite an owner"
            title="Invite an owner?"
            submitLabel="Make the link"
            onSubmit={() => invite("Invitation for an owner", "owner")}
          >
            <p>Whoever uses the link becomes an owner. {OWNERS_RIGHTS}</p>
          </DialogButton>
        </>
      }
    >
      <Table
        stacks
        caption="Accounts"
        rows={people}
        rowKey={({ id }) => id}
        columns={[
          { header: "Name", wraps: true, stacked: "line", cell: nameOf },
          { header: "Email address", wraps: true, stacked: "bare", cell: ({ email }) => email },
          { header: "Role", cell: ({ role }) => role },
          { header: "Actions", stacked: "line", cell: actions },
        ]}
      />
      {link && (
        <Dialog title={link.title} onClose={() => setLink(undefined)}>
          <p className="text-sm">
            Send them this link yourself. It works once, for {linkDays} days, and is not shown again.
            {link.isReset && " Using it signs the account out everywhere and ends its API tokens."}
          </p>
          <CopyField label="One-time link" value={link.url} />
        </Dialog>
      )}
    </Card>
  );
}
