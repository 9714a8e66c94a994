import type { ReactNode } from "react";
import { ActionButton } from "@/components/ui/action-button";
import { RATERS_PER_PAGE } from "@/lib/results/raters-page";
import { ratedScaleOf, scaleViewOf } from "@/lib/results/scale-view";
import type { FlaggedRater } from "@/lib/results/types";
import { wholeTables } from "./fetch-table";
import { ControlRow, NoteList } from "./parts";
import { usePlanChange } from "./plan/use-plan-change";
import { QuerySelect } from "./query-select";
import { Agreement } from "./raters";
import { ScreeningView } from "./screening";
import type { ResultsPageProps } from "./study-page";

export function StudyRaters(props: ResultsPageProps): ReactNode {
  const { studyId, canEdit, results, scale, raterPaging } = props;
  const change = usePlanChange(studyId);
  if (!raterPaging) return null;
  const { page, pages } = raterPaging;
  const view = scaleViewOf(results, scale);
  const fetchWhole = wholeTables(props);
  const options = Array.from({ length: pages }, (_, at) => ({
    label: `Page ${at + 1} of ${pages}`,
    query: { page: String(at + 1) },
    chosen: at + 1 === page,
  }));
  const flagged = new Set(results.screening.flagged.map(({ participant }) => participant));
  const actionFor = ({ participant, excludedBy, keptDespite }: FlaggedRater) =>
    (keptDespite || excludedBy.length > 0) && (
      <ActionButton size="small" action={() => change({ keep: { [participant]: !keptDespite } })}>
        {keptDespite ? "Apply the rule" : "Keep anyway"}
      </ActionButton>
    );
  return (
    <>
      {pages > 1 && (
        <ControlRow>
          <QuerySelect label="Raters listed" options={options} />
          <p className="text-muted text-sm">
            {RATERS_PER_PAGE} to a page, by pseudonym. Counts and saved tables cover everybody.
          </p>
        </ControlRow>
      )}
      <ScreeningView
        results={results}
        subject={ratedScaleOf(results, scale)}
        flaggedCount={raterPaging.flagged}
        fetchWhole={fetchWhole}
        actionFor={canEdit ? actionFor : undefined}
      />
      <NoteList notes={view?.results.notes ?? []} />
      {view && results.sessions.analysed > 0 && <Agreement view={view} flagged={flagged} fetchWhole={fetchWhole} />}
    </>
  );
}
