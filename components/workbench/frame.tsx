"use client";

import { type ReactNode, useEffect, useState } from "react";
import { TypedForm, useFaultyFields } from "@/components/forms/faulty-fields";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import { useTimeline } from "@/lib/browser/playback-timeline";
import { type Task, useTask } from "@/lib/browser/simulation-hooks";
import type { SearchRequest, TaskName, TaskResult } from "@/lib/browser/simulation-tasks";
import type { Sweep } from "@/lib/replication/sweep-plan";
import { AddToStudy } from "./add-to-study";
import { benchSchema } from "./bench";
import { type EditableStudy, WorkbenchContext } from "./context";
import { EXAMPLES } from "./examples";
import { exampleOf } from "./kept-setup";
import { ShareDialog } from "./share-dialog";
import { useAddressedBench } from "./use-addressed-bench";

const TABS = [
  { href: "/admin/workbench", label: "Compare" },
  { href: "/admin/workbench/sweep", label: "Sweep" },
  { href: "/admin/workbench/search", label: "Search" },
];

const lastFinished = new Map<TaskName, unknown>();

/** A sweep or a search can take minutes, so its results outlive a visit to another page. */
function useLastingTask<Name extends TaskName, Input>(name: Name): Task<Input, TaskResult<Name>> {
  const task = useTask<Name, Input>(name);
  const finished = task.finished ?? (lastFinished.get(name) as typeof task.finished | undefined) ?? null;
  useEffect(() => void lastFinished.set(name, finished), [name, finished]);
  return { ...task, finished };
}

export function WorkbenchFrame({ studies, children }: { studies: EditableStudy[]; children: ReactNode }): ReactNode {
  const [typed, faulty] = useFaultyFields();
  const { state, setBench, replace } = useAddressedBench(() => typed.discard());
  const timeline = useTimeline();
  const sweeping = useLastingTask<"sweep", Sweep>("sweep");
  const searching = useLastingTask<"search", SearchRequest>("search");
  const [dialog, setDialog] = useState<"share" | "add" | null>(null);
  if (!state) return <PageHeader title="Workbench" />;

  const { bench, earlier, damage } = state;
  const hasFaults = faulty.length > 0;
  const complete = benchSchema.safeParse(bench).data;
  const example = complete && exampleOf(complete);
  const close = (): void => setDialog(null);
  const actions = (
    <>
      {earlier && (
        <Button variant="quiet" className="max-sm:order-last max-sm:w-full" onClick={() => replace(earlier)}>
          Return to your earlier settings
        </Button>
      )}
      <select
        aria-label="Example"
        className="control truncate max-sm:w-24 max-sm:flex-1 sm:w-auto"
        value={example?.name ?? ""}
        onChange={(event) => replace(EXAMPLES.find(({ name }) => name === event.target.value)?.bench ?? bench)}
      >
        {!example && <option value="">Open an example…</option>}
        {EXAMPLES.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <Button disabled={!complete || hasFaults} onClick={() => setDialog("share")}>
        Share
      </Button>
      <Button disabled={!complete || hasFaults} variant="primary" onClick={() => setDialog("add")}>
        Add to study
      </Button>
    </>
  );
  return (
    <WorkbenchContext value={{ bench, setBench, typed, hasFaults, studies, timeline, sweeping, searching }}>
      <div className="-mt-3 flex flex-wrap items-center gap-x-6 border-line border-b">
        <h1 className="font-semibold text-2xl tracking-tight">Workbench</h1>
        <Tabs label="Workbench" tabs={TABS} />
        <div className="ml-auto flex flex-wrap gap-2 py-1 max-sm:w-full max-sm:py-2">{actions}</div>
      </div>
      {damage && <Notice tone="error">{damage} An example is shown in its place.</Notice>}
      {example && !damage && <p className="-mt-2 mb-3 text-muted text-sm">{example.lesson}</p>}
      <TypedForm fields={typed}>{children}</TypedForm>
      {dialog === "share" && <ShareDialog onClose={close} />}
      {dialog === "add" && <AddToStudy onClose={close} />}
    </WorkbenchContext>
  );
}
