import { type ReactNode, useMemo, useState } from "react";
import { saveFile } from "@/components/charts/downloads";
import { useFaultyFields } from "@/components/forms/faulty-fields";
import { Button, buttonClass } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/components/ui/use-action";
import { ApiError, api, apiUrl, BASE_PATH } from "@/lib/browser/api";
import { explain } from "@/lib/browser/explain";
import { preregistrationFaults } from "@/lib/design/tests/faults";
import { InputError } from "@/lib/input-error";
import { firstPlaces, groupAt } from "@/lib/protocol/groups";
import { ConflictDialog } from "./conflict-dialog";
import { useDesign } from "./design-context";
import { ImportProtocol } from "./import-protocol";
import { describePlace } from "./places";
import type { Draft, Saved } from "./use-draft";

/** These show the saved design, so they wait until it is the one on screen. */
function SavedLink({
  obstacle,
  children,
  ...link
}: {
  obstacle: string | null;
  href: string;
  target?: string;
  download?: true;
  children: ReactNode;
}): ReactNode {
  return obstacle ? (
    <Button disabled title={obstacle}>
      {children}
    </Button>
  ) : (
    <a className={buttonClass()} {...link}>
      {children}
    </a>
  );
}

function Preview({ studyId, obstacle }: { studyId: string; obstacle: string | null }): ReactNode {
  const { draft } = useDesign();
  const [choosing, setChoosing] = useState(false);
  const href = `${BASE_PATH}/preview/${studyId}`;
  const label = "Preview as a participant";
  if (obstacle || !draft.groups) {
    return (
      <SavedLink obstacle={obstacle} href={href} target="_blank">
        {label}
      </SavedLink>
    );
  }
  return (
    <>
      <Button onClick={() => setChoosing(true)}>{label}</Button>
      {choosing && (
        <Dialog title="In which group?" onClose={() => setChoosing(false)}>
          <ul className="space-y-2 text-sm">
            {firstPlaces(draft).map((place) => (
              <li key={place}>
                <a href={`${href}?place=${place}`} target="_blank" rel="noopener" className="link">
                  Preview as {groupAt(draft, place)?.name}
                </a>
              </li>
            ))}
          </ul>
        </Dialog>
      )}
    </>
  );
}

export function DesignToolbar({ studyId, state }: { studyId: string; state: Draft }): ReactNode {
  const { problems, readOnly } = useDesign();
  const { base, draft, typed, unsaved, replace, undo, rebase } = state;
  const [, faulty] = useFaultyFields(typed);
  const { run, pending, error } = useAction();
  const [failedOn, setFailedOn] = useState<unknown[]>([]);
  const [theirs, setTheirs] = useState<Saved | null>(null);
  const [importing, setImporting] = useState(false);

  const save = async (): Promise<void> => {
    setFailedOn([draft, faulty.length]);
    if (faulty.length > 0) throw new InputError("mend the marked field first.");
    if (problems.length > 0) throw new InputError("mend the problems listed first.");
    if (!unsaved) return;
    try {
      const body = { protocol: draft, revision: base.revision };
      const { revision } = await api("PATCH /studies/{id}", { params: { id: studyId }, body });
      rebase({ protocol: draft, revision });
    } catch (failure) {
      if (!(failure instanceof ApiError && failure.code === "edited-meanwhile")) throw failure;
      setTheirs(await api("GET /studies/{id}", { params: { id: studyId } }));
    }
  };
  const placeOf = (path: string): string | undefined =>
    path.startsWith("protocol.") ? describePlace(draft, path.slice("protocol.".length)) : undefined;
  const obstacle = draft.conditions.length === 0 ? "Add a condition first" : unsaved ? "Save first" : null;
  const hasFaultyTests = useMemo(() => preregistrationFaults(base.protocol).length > 0, [base.protocol]);
  const status = unsaved ? "Unsaved changes" : "All changes saved";

  return (
    <div className="sticky top-0 z-20 -mt-2 mb-3 space-y-2 bg-paper py-2">
      <div className="flex flex-wrap items-center gap-2">
        <Preview studyId={studyId} obstacle={obstacle} />
        <SavedLink
          obstacle={obstacle}
          href={apiUrl("GET /studies/{id}/protocol.json", { params: { id: studyId } })}
          download
        >
          Export
        </SavedLink>
        {draft.preregistration && (
          <SavedLink
            obstacle={obstacle ?? (hasFaultyTests ? "Mend the planned tests first" : null)}
            href={apiUrl("GET /studies/{id}/preregistration.md", { params: { id: studyId } })}
            download
          >
            Export the pre-registration
          </SavedLink>
        )}
        {!readOnly && <Button onClick={() => setImporting(true)}>Import</Button>}
        <div className="flex flex-auto items-center gap-2">
          <span
            role="status"
            className={`flex-1 px-1 text-sm sm:text-right ${unsaved ? "font-medium text-amber-800" : "text-muted"}`}
          >
            {readOnly ? "You can view this design, but not change it." : status}
          </span>
          {!readOnly && (
            <>
              <Button disabled={!undo} onClick={() => undo?.()}>
                Undo
              </Button>
              <Button
                variant={unsaved ? "primary" : "secondary"}
                className="w-20"
                disabled={pending}
                onClick={() => run(save, (failure) => explain(failure, placeOf))}
              >
                Save
              </Button>
            </>
          )}
        </div>
      </div>
      {error && failedOn[0] === draft && failedOn[1] === faulty.length && (
        <Notice tone="error">
          Not saved: {error} Your changes are still here.{" "}
          <button
            type="button"
            className="font-medium underline"
            onClick={() => saveFile("unsaved-protocol.json", new Blob([JSON.stringify(draft, null, 2)]))}
          >
            Download a copy
          </button>
        </Notice>
      )}
      {theirs && <ConflictDialog mine={state} theirs={theirs} onClose={() => setTheirs(null)} />}
      {importing && (
        <Dialog title="Import a protocol" onClose={() => setImporting(false)}>
          <p className="text-muted text-sm">It takes the place of this design. Nothing changes until you save.</p>
          <ImportProtocol
            onImported={(protocol) => {
              replace(protocol);
              setImporting(false);
            }}
          />
        </Dialog>
      )}
    </div>
  );
}
