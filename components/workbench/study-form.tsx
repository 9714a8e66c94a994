import Link from "next/link";
import { type ReactNode, useState } from "react";
import { StudyNameFields } from "@/components/admin/study-name-fields";
import { settingLabel } from "@/components/design/setting-label";
import { CheckboxField, SelectField } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { ApiError, api } from "@/lib/browser/api";
import { useWorker } from "@/lib/browser/simulation-hooks";
import type { View } from "@/lib/clip/view";
import { withAdditions } from "@/lib/design/additions";
import { emptyProtocol } from "@/lib/design/empty";
import type { GridDesign } from "@/lib/design/grid";
import { findWarnings } from "@/lib/design/warnings";
import { expectedMinutes } from "@/lib/methods/duration";
import type { Protocol } from "@/lib/protocol/schema";
import { useWorkbench } from "./context";

interface StudyFormProps {
  submitLabel: string;
  /** Makes the conditions from the form's fields, or throws an InputError. */
  additionsOf: (fields: Record<string, string>) => GridDesign;
  children: ReactNode;
}

interface Added {
  studyId: string;
  /** Such as "“spatial 2” is". */
  subject: string;
  warnings: string[];
}

const MOST_WARNINGS_SHOWN = 3;
const RACED = "Someone edited that study at the same moment, so nothing was added. Try again.";

function warningsOf(protocol: Protocol): string[] {
  if (protocol.conditions.length === 0) return [];
  return findWarnings(protocol, expectedMinutes(protocol), settingLabel).map(({ message }) => message);
}

async function store(studyId: string, revision: number, protocol: Protocol): Promise<void> {
  await api("PATCH /studies/{id}", { params: { id: studyId }, body: { revision, protocol } }).catch((error) => {
    throw error instanceof ApiError && error.code === "edited-meanwhile" ? new Error(RACED) : error;
  });
}

/** Adds conditions to a study, or starts one with them. Their clips are made first, so that the study can open. */
export function StudyForm({ submitLabel, additionsOf, children }: StudyFormProps): ReactNode {
  const { bench, studies } = useWorkbench();
  const worker = useWorker();
  const [isNew, setIsNew] = useState(studies.length === 0);
  const [chosen, setChosen] = useState(studies[0]?.id ?? "");
  const [added, setAdded] = useState<Added | null>(null);
  const [checking, setChecking] = useState(false);

  /** Gives false if the form was closed meanwhile. */
  const canBeMade = async ({ conditions }: GridDesign, view: View): Promise<boolean> => {
    const clips = conditions.flatMap(({ name, clips }) => clips.map((recipe) => ({ name, recipe, view })));
    setChecking(true);
    return (await worker.run("checkClips", clips).finally(() => setChecking(false))) !== null;
  };
  const submit = async (fields: Record<string, string>): Promise<void> => {
    setAdded(null);
    const made = additionsOf(fields);
    const view = fields.ownView ? bench.view : null;
    const additions = { ...made, conditions: made.conditions.map((condition) => ({ ...condition, view })) };
    if (!(await canBeMade(additions, bench.view))) return;
    const before = isNew
      ? { protocol: emptyProtocol(), revision: 0 }
      : await api("GET /studies/{id}", { params: { id: chosen } });
    const protocol = withAdditions(before.protocol, additions, bench.view);
    const { title = "", slug = "" } = fields;
    const studyId = isNew
      ? (await api("POST /studies", { body: { title, slug, protocol } })).id
      : await store(chosen, before.revision, protocol).then(() => chosen);
    const known = warningsOf(before.protocol);
    const [first, ...others] = additions.conditions;
    setAdded({
      studyId,
      subject: others.length > 0 ? `${others.length + 1} conditions are` : `“${first?.name}” is`,
      warnings: warningsOf(protocol).filter((warning) => !known.includes(warning)),
    });
    // What is added next goes to the same study.
    setChosen(studyId);
    setIsNew(false);
  };

  return (
    <>
      <Form submitLabel={submitLabel} onSubmit={submit}>
        {children}
        <div className="space-y-3 border-line border-t pt-4">
          {!isNew && (
            <SelectField label="Study" value={chosen} onChange={(event) => setChosen(event.target.value)}>
              {studies.map(({ id, title }) => (
                <option key={id} value={id}>
                  {title}
                </option>
              ))}
            </SelectField>
          )}
          {studies.length === 0 ? (
            <p className="text-sm">There is no study that you may edit, so this starts one.</p>
          ) : (
            <CheckboxField label="Start a new study instead" checked={isNew} onChange={() => setIsNew(!isNew)} />
          )}
          {isNew ? (
            <StudyNameFields />
          ) : (
            <CheckboxField
              name="ownView"
              label="Film it with the workbench's camera"
              hint="Otherwise the study's camera is used. A study with no conditions yet adopts the workbench's."
            />
          )}
        </div>
        {checking && <progress aria-label="Making the clips" className="w-full" />}
      </Form>
      {added && (
        <Notice tone="good">
          {added.subject} now in{" "}
          <Link href={`/admin/studies/${added.studyId}/design`} className="link">
            the study's design
          </Link>
          . Participants get the change once the study is next opened.
        </Notice>
      )}
      {added?.warnings.slice(0, MOST_WARNINGS_SHOWN).map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
    </>
  );
}
