"use client";

import { type ReactNode, useState } from "react";
import { TextAreaField } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { NumberField, submittedNumber } from "@/components/ui/number-field";
import { api } from "@/lib/browser/api";
import { invitationCountSchema } from "@/lib/protocol/recruitment";

export function InvitationsForm({ studyId }: { studyId: string }): ReactNode {
  const [links, setLinks] = useState<string[]>([]);
  const make = async ({ count }: Record<string, string>): Promise<void> => {
    const body = { count: submittedNumber(count) ?? 0 };
    setLinks((await api("POST /studies/{id}/invitations", { params: { id: studyId }, body })).links);
  };
  return (
    <>
      <Form submitLabel="Make links" variant="secondary" onSubmit={make}>
        <NumberField label="How many" name="count" schema={invitationCountSchema} defaultValue={10} required />
      </Form>
      {links.length > 0 && <TextAreaField label="New links" readOnly rows={5} wrap="off" value={links.join("\n")} />}
    </>
  );
}
