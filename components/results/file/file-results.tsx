"use client";

import { type ReactNode, useState } from "react";
import { ShownStage } from "@/components/charts/marking";
import { Notice } from "@/components/ui/notice";
import { analysisTables } from "@/lib/analysis/result-tables";
import type { Analysis } from "@/lib/analysis/types";
import { counted } from "@/lib/analysis/wording";
import { hasMeasures, type ScaleView } from "@/lib/results/scale-view";
import type { FlaggedRater } from "@/lib/results/types";
import { Answer } from "../answer";
import { BandwidthView } from "../bandwidth";
import { Choices } from "../choices";
import { Claim } from "../claim";
import { NoteList, named, VIEW_LINK_CLASS } from "../parts";
import { PredictionView } from "../prediction";
import { Agreement } from "../raters";
import { Scores } from "../scores";
import { Flagged } from "../screening";
import type { FileResults as Results } from "./analyse-file";

function Raters({ view }: { view: ScaleView }): ReactNode {
  const { participants, method } = view.results;
  const flagged = Object.entries(participants).flatMap(([participant, { flags, reasons }]): FlaggedRater[] => {
    const described = flags.map((rule, at) => ({ rule, scale: null, reason: reasons[at] ?? "" }));
    const excludedBy = flags.filter((rule) => method.excludeFlagged.includes(rule));
    return flags.length > 0 ? [{ participant, flags: described, excludedBy }] : [];
  });
  return (
    <>
      <Flagged flagged={flagged} file={named(analysisTables(view.results), "flags")} />
      <Agreement view={view} flagged={new Set(flagged.map(({ participant }) => participant))} />
    </>
  );
}

function tally({ counts }: Analysis): string {
  const others = Object.entries({
    "of announced benchmarks or attention clips, which get a mean alone": counts.announced,
    "of practice, left out": counts.practice,
    "marked as excluded, left out": counts.excluded,
    "by flagged raters, left out": counts.flagged,
  }).flatMap(([what, rows]) => (rows > 0 ? `; ${rows} ${what}` : []));
  return `${counted(counts.used, "rating")} analysed${others.join("")}.`;
}

interface FileResultsProps {
  results: Results;
  /** The name of the view to show, if there is such a view. */
  wanted: string;
  onView: (name: string) => void;
  /** The view of tests. */
  children: ReactNode;
}

function Views({ results: { view: file }, wanted, onView, children }: FileResultsProps): ReactNode {
  const view = file.ratings;
  const [target, setTarget] = useState(view?.results.bandwidth.targetRating ?? null);
  if (view?.results.counts.used === 0) return null;
  const views = Object.entries({
    Answer: file.ratings ? (
      file.ratings.results.families.length > 0 && <Answer view={file.ratings} />
    ) : (
      <Choices subject={file.subject} choices={file.choices} />
    ),
    Scores: view && <Scores view={view} />,
    Tests: children,
    Bandwidth: view && view.results.bandwidth.points.length > 0 && (
      <BandwidthView view={view} target={target} onTarget={setTarget} />
    ),
    Measures: view && hasMeasures(view.results) && (
      <>
        <Claim view={view} />
        <PredictionView view={view} />
      </>
    ),
    Raters: view && <Raters view={view} />,
  }).filter(([, content]) => content);
  const shown = views.find(([name]) => name === wanted) ?? views[0];
  return (
    <>
      <nav aria-label="Results" className="flex flex-wrap gap-1">
        {views.map(([name]) => (
          <button
            key={name}
            type="button"
            aria-current={name === shown?.[0] || undefined}
            className={VIEW_LINK_CLASS}
            onClick={() => onView(name)}
          >
            {name}
          </button>
        ))}
      </nav>
      {shown?.[1]}
    </>
  );
}

export function FileResultsView(props: FileResultsProps): ReactNode {
  const { view, stage } = props.results;
  const analysis = view.ratings?.results;
  return (
    <ShownStage value={stage}>
      {stage === "simulated" && <Notice tone="warning">These ratings are simulated.</Notice>}
      {stage === "pilot" && <Notice tone="warning">These ratings are from a pilot.</Notice>}
      <NoteList notes={[analysis ? tally(analysis) : null, ...(analysis?.notes ?? [])]} />
      <Views {...props} />
    </ShownStage>
  );
}
