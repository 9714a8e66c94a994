"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { InputField } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { counted } from "@/lib/analysis/wording";
import { api, apiUrl } from "@/lib/browser/api";
import type { Stage } from "@/lib/protocol/stage";
import { EVERY_DETAIL } from "@/lib/results/disclosure";
import { loadPage } from "./load-page";

interface DeleteStudyProps {
  study: { id: string; title: string; slug: string; isOpen: boolean };
  contents: { sessions: { stage: Stage; count: number }[]; underWay: number; versions: number; invitations: number };
}

function Exports({ study, contents }: DeleteStudyProps): ReactNode {
  const params = { id: study.id };
  const link = (label: string, href: string): ReactNode => (
    <a className="link" href={href} download>
      {label}
    </a>
  );
  return (
    <ul className="list-disc space-y-1 ps-5">
      {contents.sessions.map(({ stage }) => (
        <li key={stage}>
          {link(
            `The ${stage} data set`,
            apiUrl("GET /studies/{id}/bundle.zip", { params, query: { stage, ...EVERY_DETAIL } }),
          )}
          {stage !== "simulated" && (
            <>
              , with everything that people wrote, and{" "}
              {link(`the ${stage} payments`, apiUrl("GET /studies/{id}/payments.csv", { params, query: { stage } }))},
              with recruitment ids
            </>
          )}
        </li>
      ))}
      <li>
        {link("The draft protocol", apiUrl("GET /studies/{id}/protocol.json", { params }))}, from which a new study can
        be made
      </li>
    </ul>
  );
}

function Confirmation({ study, contents }: DeleteStudyProps): ReactNode {
  const { sessions, underWay, versions, invitations } = contents;
  const remove = async ({ confirm = "" }: Record<string, string>): Promise<void> => {
    await api("DELETE /studies/{id}", { params: { id: study.id }, body: { confirm: confirm.trim() } });
    await loadPage("/admin");
  };
  return (
    <Form submitLabel="Delete for good" variant="danger" onSubmit={remove}>
      <div className="space-y-2 text-sm">
        <h3 className="font-medium">This deletes, for every member</h3>
        <ul className="list-disc space-y-1 ps-5">
          {sessions.map(({ stage, count }) => (
            <li key={stage}>{counted(count, `${stage} session`)}, with every rating and answer</li>
          ))}
          <li>
            The draft protocol{versions > 0 && `, ${counted(versions, "frozen version")}`} and the study's settings
          </li>
          {invitations > 0 && <li>{counted(invitations, "single-use link")}</li>}
        </ul>
        <p className="text-muted">Uploads, clips that other studies use, and the audit log stay.</p>
      </div>
      {underWay > 0 && (
        <Notice tone="warning">
          {counted(underWay, "participant")} may still be taking the study. They will not be able to finish, and will
          get no completion code.
        </Notice>
      )}
      <div className="space-y-2 text-sm">
        <h3 className="font-medium">Save these first, and keep them private</h3>
        <Exports study={study} contents={contents} />
      </div>
      <InputField label={`Type ${study.slug} to confirm`} name="confirm" required autoComplete="off" />
    </Form>
  );
}

export function DeleteStudy({ study, contents }: DeleteStudyProps): ReactNode {
  const [asking, setAsking] = useState(false);
  // An action reloads the page's data, so the dialog counts what there is now.
  const { run, pending } = useAction();
  const ask = (): void => run(async () => setAsking(true));
  return (
    <Card
      title="Delete"
      description={
        study.isOpen
          ? "This study is open. To delete it, first close it on its Overview page."
          : "Deleting removes the study and all its data, and cannot be undone. Archiving hides it and keeps the data."
      }
    >
      <Button variant="danger" disabled={study.isOpen || pending} onClick={ask}>
        Delete this study
      </Button>
      {asking && !pending && (
        <Dialog title={`Delete "${study.title}"?`} closeLabel="Cancel" onClose={() => setAsking(false)}>
          {study.isOpen ? (
            <Notice tone="warning">This study has been opened meanwhile. Close it before you delete it.</Notice>
          ) : (
            <Confirmation study={study} contents={contents} />
          )}
        </Dialog>
      )}
    </Card>
  );
}
