"use client";

import type { ReactNode } from "react";
import { Figure } from "@/components/charts/figure";
import {
  equivalenceTable,
  errorEquivalenceTable,
  type ResultTable,
  ratingThresholdTable,
} from "@/lib/analysis/result-tables";
import { nearestLabel, type RatingScale } from "@/lib/analysis/scale";
import type { FamilyResult } from "@/lib/analysis/types";
import { intervalsNote, labelled, levelsToAddNotes, type ThresholdWords, thresholdWords } from "@/lib/analysis/wording";
import type { IntervalMethod } from "@/lib/maths/bend";
import type { Interval } from "@/lib/maths/bootstrap";
import type { EquivalenceRow, EquivalenceTable } from "@/lib/maths/equivalence";
import { ratingCurvesChart } from "@/lib/results/figures/curves";
import { decimals, exact, figures, intervalText, levelText, middleName, NOTHING, withUnit } from "@/lib/results/format";
import { type RatedScale, type ScaleView, tableFor, unitOf } from "@/lib/results/scale-view";
import { useFamilyPair } from "./family-pair";
import { type Finding, FindingList, familyWarnings, NoteList, numeric, SavedTable, SideBySide, text } from "./parts";
import { Scores } from "./scores";

export function intervalDetail(interval: Parameters<typeof intervalText>[0], unit: string): string {
  if (interval.interval === "none") return "Too few participants for an interval.";
  return `95% interval: ${interval.high === null ? intervalText(interval, (end) => withUnit(figures(end), unit)) : withUnit(intervalText(interval), unit)}.`;
}

/** `crossing` names the value that the threshold is read at. */
export function thresholdFinding(
  subject: RatedScale,
  result: FamilyResult,
  label: string,
  crossing: string,
): Finding[] {
  const { family, threshold, direction } = result;
  if (!threshold) return [];
  const unit = unitOf(subject, family);
  const { level, side } = threshold;
  if (level !== null) {
    const value = `${direction === "falling" ? "up to" : "from"} ${withUnit(figures(level), unit)}`;
    const isInterval = subject.families.some(({ name, isSendInterval }) => name === family && isSendInterval);
    const rate = isInterval ? ` (${figures(1000 / level)} updates a second)` : "";
    return [{ label, value: value + rate, detail: intervalDetail(threshold, unit) }];
  }
  if (!side) {
    const detail = `The levels lie on both sides of ${crossing}, but not in the family's direction.`;
    return [{ label, value: "No answer", detail }];
  }
  const detail = `It stays ${side === "above" ? "at or above" : "below"} ${crossing}, and is not extrapolated.`;
  return [{ label, value: side === "above" ? "at every level tested" : "at no level tested", detail }];
}

/** On a scale with no better end, the crossing is where the judgement tips from one side to the other. */
function balanceFinding(subject: RatedScale, { family, threshold }: FamilyResult, scale: RatingScale): Finding[] {
  if (!threshold) return [];
  const unit = unitOf(subject, family);
  const { level, side } = threshold;
  const label = `${family} crosses ${middleName(scale)}`;
  if (level !== null)
    return [{ label, value: `at ${withUnit(figures(level), unit)}`, detail: intervalDetail(threshold, unit) }];
  if (!side) return [{ label, value: "No answer", detail: "The ratings do not move in the family's direction." }];
  const end = side === "above" ? scale.max : scale.min;
  const detail = `It stays on the side of “${nearestLabel(scale, end) ?? end}”, and is not extrapolated.`;
  return [{ label, value: "nowhere in the tested range", detail }];
}

/** The row nearest the middle of those that have an answer. */
function equivalenceFinding(view: ScaleView, { from, to, rows }: EquivalenceTable): Finding[] {
  const answered = rows.filter(({ equivalent }) => equivalent !== null);
  const row = answered[(answered.length - 1) >> 1];
  if (!row) return [];
  const unit = unitOf(view, to);
  return [
    {
      label: `${from} ${withUnit(exact(row.level), unitOf(view, from))} is rated the same as`,
      value: `${to} ${withUnit(figures(row.equivalent), unit)}`,
      detail: intervalDetail(row, unit),
    },
  ];
}

/** Where the same replicas were both watched and driven behind. */
function seatFindings({ results }: ScaleView): Finding[] {
  return (results.thresholdRatios ?? []).map(({ first, second, ratio, ...interval }) => ({
    label: `The threshold of ${second}, against that of ${first}`,
    value: ratio === null ? "No answer" : `${figures(ratio)} times as high`,
    detail: ratio === null ? "Both families need a threshold among levels above 0." : intervalDetail(interval, ""),
  }));
}

export function ErrorTable({
  subject,
  table,
}: {
  subject: Pick<RatedScale, "families">;
  table: EquivalenceTable | undefined;
}): ReactNode {
  if (!table) return null;
  const { from, to, rows } = table;
  return (
    <SavedTable<EquivalenceRow>
      file={{ ...errorEquivalenceTable([table]), name: `error-equivalence-${from}-to-${to}` }}
      title={`Equal error: ${from} to ${to}`}
      rows={rows}
      columns={[
        text(labelled(from, unitOf(subject, from)), ({ level }) => exact(level)),
        numeric("Fitted mean error (m)", ({ rating }) => decimals(rating)),
        numeric(labelled(to, unitOf(subject, to)), ({ equivalent, reason }) => levelText(equivalent, reason)),
      ]}
    />
  );
}

function methodNote(intervals: IntervalMethod | undefined, rows: readonly Interval[]): string | undefined {
  return intervals && rows.some(({ interval }) => interval !== "none") ? intervalsNote(intervals) : undefined;
}

/** `what` is the noun for the curves' values. */
export function LookupTable({
  view,
  table,
  what,
}: {
  view: RatedScale;
  table: EquivalenceTable | undefined;
  what: string;
}): ReactNode {
  if (!table) return null;
  const { from, to, rows } = table;
  const unit = unitOf(view, to);
  return (
    <SavedTable<EquivalenceRow>
      of={view.id}
      file={{ ...equivalenceTable([table]), name: `equivalence-${from}-to-${to}` }}
      title={`Equal ${what}: ${from} to ${to}`}
      caption={methodNote(table.intervals, rows)}
      rows={rows}
      columns={[
        text(labelled(from, unitOf(view, from)), ({ level }) => exact(level)),
        text(`Fitted ${what}`, ({ rating, label }) => `${decimals(rating)}${label ? ` ${label}` : ""}`),
        numeric(labelled(to, unit), ({ equivalent, reason }) =>
          reason ? levelText(equivalent, reason) : <b className="font-semibold">{figures(equivalent)}</b>,
        ),
        numeric(labelled("95% interval", unit), (row) =>
          row.low === null && row.high === null && row.reason ? NOTHING : intervalText(row),
        ),
      ]}
    />
  );
}

function LookupTables({ view, table }: { view: ScaleView; table: EquivalenceTable | undefined }): ReactNode {
  if (!table) return null;
  return (
    <SideBySide>
      <LookupTable view={view} table={table} what="rating" />
      <ErrorTable subject={view} table={tableFor(view.errorEquivalence, table)} />
    </SideBySide>
  );
}

export function ThresholdTable({
  subject,
  families,
  file,
  words,
  caption,
}: {
  subject: RatedScale;
  families: readonly FamilyResult[];
  file: ResultTable;
  words: ThresholdWords;
  caption?: string;
}): ReactNode {
  const rows = families.flatMap(({ family, participants, threshold }) =>
    threshold ? { ...threshold, family, participants, unit: unitOf(subject, family) } : [],
  );
  return (
    <SavedTable<(typeof rows)[number]>
      of={subject.id}
      file={file}
      caption={[caption, methodNote(families[0]?.intervals, rows)].filter(Boolean).join(" ") || undefined}
      rows={rows}
      columns={[
        text("Family", ({ family, unit }) => labelled(family, unit)),
        numeric("Participants", ({ participants }) => participants),
        numeric("Level", ({ level, reason, side }) => (side ? words[side] : levelText(level, reason))),
        numeric("95% interval", (row) => intervalText(row)),
      ]}
    />
  );
}

export function Answer({ view }: { view: ScaleView }): ReactNode {
  const { pair, controls } = useFamilyPair(view);
  const { families, equivalence, method, notes } = view.results;
  if (families.length === 0) {
    return (
      <>
        <NoteList notes={notes.slice(0, 1)} />
        <Scores view={view} />
      </>
    );
  }
  const table = pair ? tableFor(equivalence, pair) : undefined;
  const { scale } = method;
  const middle = scale ? middleName(scale) : "";
  const findings = scale?.bipolar
    ? families.flatMap((each) => balanceFinding(view, each, scale))
    : [
        ...(table ? equivalenceFinding(view, table) : []),
        ...families.flatMap((each) =>
          thresholdFinding(view, each, `${each.family} is rated ${middle} or higher, and so acceptable`, middle),
        ),
        ...seatFindings(view),
      ];
  return (
    <>
      <FindingList findings={findings} />
      <NoteList
        notes={[
          ...familyWarnings(families),
          ...levelsToAddNotes(families),
          families.length === 1 ? "An equivalence table needs two families, and only one has ratings." : null,
        ]}
      />
      <Figure chart={ratingCurvesChart(view, table)} controls={controls} />
      <LookupTables view={view} table={table} />
      <LookupTables view={view} table={pair ? tableFor(equivalence, { from: pair.to, to: pair.from }) : undefined} />
      <ThresholdTable
        subject={view}
        families={families}
        file={ratingThresholdTable(families, scale)}
        words={thresholdWords(scale)}
        caption={`The level at which each family's curve crosses ${middle}.`}
      />
    </>
  );
}
