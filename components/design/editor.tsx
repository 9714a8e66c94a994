"use client";

import dynamic from "next/dynamic";
import { useSearchParams } from "next/navigation";
import { type ComponentType, type ReactNode, useCallback, useDeferredValue, useEffect, useMemo, useState } from "react";
import { FaultyFieldList, FormView, TypedForm, useFaultyFields } from "@/components/forms/faulty-fields";
import { Card } from "@/components/ui/card";
import { findProblems } from "@/lib/design/problems";
import { DesignContext } from "./design-context";
import { SECTION_NAMES, type SectionName, sectionOf, summariseProblems } from "./places";
import { Remarks, Review } from "./review";
import { Checks } from "./sections/checks";
import { Conditions } from "./sections/conditions";
import { Essentials } from "./sections/essentials";
import { MethodAndScales } from "./sections/method";
import { Pages } from "./sections/pages";
import { Questionnaires } from "./sections/questionnaires";
import { SessionSection } from "./sections/session";
import { WordsSection } from "./sections/words";
import { DesignToolbar } from "./toolbar";
import { type Saved, useDraft } from "./use-draft";
import { VersionNote, type Versions } from "./version-note";

const SECTIONS: Record<SectionName, ComponentType> = {
  Essentials,
  Conditions,
  Session: SessionSection,
  "Method and scales": MethodAndScales,
  Checks,
  Pages,
  Questionnaires,
  Words: WordsSection,
  "Pre-registration": dynamic(() => import("./sections/preregistration").then((own) => own.PreregistrationSection), {
    loading: () => <progress aria-label="Loading" />,
  }),
};

interface EditorProps {
  studyId: string;
  studyTitle: string;
  saved: Saved;
  versions: Versions;
  readOnly: boolean;
}

export function Editor({ studyId, studyTitle, saved, versions, readOnly }: EditorProps): ReactNode {
  const state = useDraft(studyId, saved);
  const { base, draft, edit, chooseMethod, left, typed, unsaved } = state;
  const [, faultyFields] = useFaultyFields(typed);
  const asked = useSearchParams().get("section");
  const [section, setSection] = useState<SectionName>(
    SECTION_NAMES.find((name) => name === asked) ?? (draft.conditions.length === 0 ? "Conditions" : "Essentials"),
  );
  const go = useCallback((name: SectionName) => {
    setSection(name);
    window.scrollTo({ top: 0 });
  }, []);
  // What is typed before the page's script has started would be lost.
  const [awake, setAwake] = useState(false);
  useEffect(() => setAwake(true), []);
  const startedEmpty = base.protocol.conditions.length === 0;
  const problems = useMemo(() => findProblems(draft, startedEmpty), [draft, startedEmpty]);
  // The review plans whole sessions, so it follows the typing rather than holding it up.
  const reviewed = useDeferredValue(problems.length === 0 && draft.conditions.length > 0 ? draft : null);
  const faulty = new Set([
    ...problems.map(({ path }) => sectionOf(path)),
    ...faultyFields.map(({ place }) => place[0]),
  ]);
  const Section = SECTIONS[section];
  return (
    <DesignContext value={{ draft, edit, chooseMethod, left, problems, readOnly, studyTitle }}>
      <fieldset disabled={!awake} className="min-w-0">
        <DesignToolbar studyId={studyId} state={state} />
        <div className="grid items-start gap-5 lg:grid-cols-[1fr_17rem] xl:grid-cols-[10rem_1fr_17rem]">
          <nav
            aria-label="Sections of the design"
            className="flex flex-wrap gap-1 lg:col-span-full xl:sticky xl:top-16 xl:col-auto xl:flex-col"
          >
            {SECTION_NAMES.map((name) => (
              <button
                key={name}
                type="button"
                aria-current={name === section || undefined}
                onClick={() => go(name)}
                className="flex items-center justify-between gap-2 rounded-md px-2 py-1.5 text-left font-medium text-muted text-sm hover:text-ink aria-[current]:bg-accent-soft aria-[current]:text-accent-dark sm:px-3 sm:py-2"
              >
                {name}
                {faulty.has(name) && (
                  <span role="img" aria-label="has problems" className="size-2 shrink-0 rounded-full bg-red-700" />
                )}
              </button>
            ))}
          </nav>
          <div className="min-w-0 space-y-5">
            <TypedForm fields={typed}>
              <FormView key={section} name={section}>
                <Section />
              </FormView>
            </TypedForm>
          </div>
          <aside aria-label="Review of the design" className="min-w-0 space-y-5">
            <VersionNote studyId={studyId} versions={versions} unsaved={unsaved} />
            {faulty.size > 0 && (
              <Card title="To mend before saving">
                <FaultyFieldList fields={typed} />
                {problems.length > 0 && (
                  <Remarks sort="Problems" remarks={summariseProblems(draft, problems)} go={go} />
                )}
              </Card>
            )}
            {reviewed && <Review protocol={reviewed} go={go} />}
          </aside>
        </div>
      </fieldset>
    </DesignContext>
  );
}
