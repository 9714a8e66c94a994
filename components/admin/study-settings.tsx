"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ActionButton, DialogButton } from "@/components/ui/action-button";
import { InputField, SelectField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Table, type TableColumn } from "@/components/ui/table";
import type { BodyOf } from "@/lib/api/calls";
import type { StudyMember } from "@/lib/api/studies";
import { api } from "@/lib/browser/api";
import { loadPage } from "./load-page";
import { StudyNameFields } from "./study-name-fields";

interface StudyActionsProps {
  id: string;
  title: string;
  archived: boolean;
  canEdit: boolean;
}

export function StudyActions({ id, title, archived, canEdit }: StudyActionsProps): ReactNode {
  const router = useRouter();
  const change = (body: BodyOf<"PATCH /studies/{id}">): Promise<unknown> =>
    api("PATCH /studies/{id}", { params: { id }, body });
  const copy = async ({ title = "", slug = "" }: Record<string, string>): Promise<void> => {
    const made = await api("POST /studies/{id}/copy", { params: { id }, body: { title, slug } });
    router.push(`/admin/studies/${made.id}`);
  };
  return (
    <div className="flex flex-wrap gap-2">
      {canEdit && (
        <DialogButton
          label="Rename"
          title="Rename this study"
          submitLabel="Save"
          onSubmit={({ title }) => change({ title })}
        >
          <InputField
            label="Title"
            hint="Participants see it. The link stays the same."
            name="title"
            defaultValue={title}
            required
          />
        </DialogButton>
      )}
      <DialogButton label="Make a copy" title="Copy this study" submitLabel="Make the copy" onSubmit={copy}>
        <p>The copy is a draft with the same protocol. It has no sessions, members or recruitment settings.</p>
        <StudyNameFields title={`${title} (copy)`} />
      </DialogButton>
      {canEdit && archived && (
        <ActionButton action={() => change({ archived: false })}>Restore from the archive</ActionButton>
      )}
      {canEdit && !archived && (
        <DialogButton
          label="Archive"
          title="Archive this study?"
          submitLabel="Archive it"
          onSubmit={() => change({ archived: true })}
        >
          <p>It closes and leaves the list of studies. All its data stays, and it can be restored.</p>
        </DialogButton>
      )}
    </div>
  );
}

interface MembersProps {
  id: string;
  members: StudyMember[];
  /** The reader's address, if their access to the study rests on being a member. */
  ownEmail: string | undefined;
  canEdit: boolean;
}

export function Members({ id, members, ownEmail, canEdit }: MembersProps): ReactNode {
  const [typed, setTyped] = useState("");
  const setRole = (body: BodyOf<"PUT /studies/{id}/members">): Promise<unknown> =>
    api("PUT /studies/{id}/members", { params: { id }, body });
  const remove = (email: string): ReactNode =>
    email === ownEmail ? (
      <DialogButton
        size="small"
        variant="danger"
        label="Leave"
        title="Leave this study?"
        submitLabel="Leave the study"
        onSubmit={() => setRole({ email, role: null }).then(() => loadPage("/admin"))}
      >
        <p>You will not be able to see it. Only another of its editors, or an owner, can add you again.</p>
      </DialogButton>
    ) : (
      <ActionButton size="small" variant="quiet" action={() => setRole({ email, role: null })}>
        Remove
      </ActionButton>
    );
  const columns: TableColumn<StudyMember>[] = [
    { header: "Name", wraps: true, stacked: "line", cell: ({ name }) => <span className="font-medium">{name}</span> },
    { header: "Email address", wraps: true, stacked: "line", cell: ({ email }) => email },
    { header: "Role", cell: ({ role }) => role },
  ];
  if (canEdit) columns.push({ header: "Actions", stacked: "bare", cell: ({ email }) => remove(email) });
  return (
    <>
      {members.length === 0 ? (
        <p className="text-muted text-sm">Only owners can see this study.</p>
      ) : (
        <Table stacks caption="Members" rows={members} rowKey={({ email }) => email} columns={columns} />
      )}
      {canEdit && (
        <DialogButton
          label="Add or change a member"
          title="Add or change a member"
          submitLabel="Save"
          onSubmit={({ email = "", role }) =>
            setRole({ email, role: role === "editor" ? role : "viewer" }).then(() => setTyped(""))
          }
        >
          <InputField
            label="Email address"
            hint="Of someone who has an account here."
            name="email"
            type="email"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
            required
          />
          <SelectField label="Role" name="role">
            <option value="viewer">Viewer</option>
            <option value="editor">Editor</option>
          </SelectField>
          {typed.toLowerCase() === ownEmail && (
            <Notice tone="warning">
              This is you. As a viewer you could not edit the study, or make yourself an editor again.
            </Notice>
          )}
        </DialogButton>
      )}
    </>
  );
}
