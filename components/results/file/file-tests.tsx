"use client";

import { type ReactNode, useMemo, useState } from "react";
import { TypedForm, useFaultyFields } from "@/components/forms/faulty-fields";
import { TestsEditor } from "@/components/tests/tests-editor";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CopyField } from "@/components/ui/copy-field";
import { Notice } from "@/components/ui/notice";
import { sameSettings } from "@/lib/design/settings";
import { hasTests, type StatedTests, statedTestsSchema } from "@/lib/protocol/preregistration";
import { fileInteractionChart } from "@/lib/results/figures/every-chart";
import type { FileView } from "@/lib/results/file-view";
import { type FileDesign, testFlags } from "@/lib/results/inference/file-tests";
import { commandLine } from "@/lib/shell-words";
import { RunResults } from "../tests/run-results";
import type { TestsOutcome } from "./analyse-file";
import { type FileRequest, useOutcome } from "./use-outcome";

interface FileTestsProps {
  request: FileRequest;
  view: FileView;
  /** The words of the command that reads the file. */
  command: string[];
  /** Null until the user has chosen some. */
  tests: StatedTests | null;
  onChange: (tests: StatedTests | null) => void;
}

function describe({ factors, proposed }: FileDesign, tests: StatedTests | null): string {
  if (factors.length === 0) return "No factor in this file has two levels, so there is nothing to compare.";
  const origin = hasTests(proposed)
    ? "This model is proposed from the answers. "
    : "No model fits these answers as a whole. ";
  return `${tests ? "" : origin}A column with up to 30 values can be a factor. A file has no pre-registration, so its tests are marked as exploratory.`;
}

function Editor({
  design,
  tests,
  onChange,
}: Pick<FileTestsProps, "tests" | "onChange"> & { design: FileDesign }): ReactNode {
  const inForce = tests ?? design.proposed;
  const [edited, setEdited] = useState(inForce);
  const [fields, faulty] = useFaultyFields();
  const isChanged = !sameSettings(edited, inForce);
  return (
    <form
      className="space-y-6"
      onSubmit={(event) => {
        event.preventDefault();
        onChange(edited);
      }}
    >
      <TypedForm fields={fields}>
        <TestsEditor variable={design.variable} factors={design.factors} tests={edited} onChange={setEdited} />
      </TypedForm>
      <div className="flex flex-wrap items-center gap-3">
        <Button
          type="submit"
          variant="primary"
          disabled={!isChanged || faulty.length > 0 || !statedTestsSchema.safeParse(edited).success}
        >
          Run these tests
        </Button>
        {isChanged && <span className="text-muted text-sm">These changes have not been run yet.</span>}
      </div>
    </form>
  );
}

export function FileTests({ request, view, command, tests, onChange }: FileTestsProps): ReactNode {
  const wanted = useMemo(() => ({ ...request, tests }), [request, tests]);
  const outcome = useOutcome<TestsOutcome>(wanted, "design");
  const { design, inference, error } = outcome ?? {};
  const isBusy = outcome?.request !== wanted;
  const run = design &&
    inference &&
    !isBusy && { standing: "exploratory" as const, tests: tests ?? design.proposed, inference };
  return (
    <>
      <Card
        title="Tests"
        description={design && describe(design, tests)}
        actions={isBusy && <progress aria-label="Running the tests" />}
      >
        {design && design.factors.length > 0 && <Editor design={design} tests={tests} onChange={onChange} />}
        {error && !isBusy && <Notice tone="warning">{error}</Notice>}
        {run && (
          <div className="space-y-1">
            <p className="font-medium text-sm">The same tests at the command line</p>
            <CopyField label="Command line with the tests" value={commandLine([...command, ...testFlags(run.tests)])} />
          </div>
        )}
      </Card>
      {design && run && (
        <RunResults variable={design.variable} run={run} chart={fileInteractionChart(view, run.inference)} />
      )}
    </>
  );
}
