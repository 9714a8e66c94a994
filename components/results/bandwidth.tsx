"use client";

import type { ReactNode } from "react";
import { PlotFigure } from "@/components/charts/figure";
import { MUTED } from "@/components/charts/palette";
import type { PlotSeries } from "@/components/charts/plot";
import { type BandwidthPoint, bandwidth, type Saving } from "@/lib/analysis/measures/bandwidth";
import { bandwidthTables } from "@/lib/analysis/result-tables";
import { groupBy } from "@/lib/arrays";
import {
  exact,
  figures,
  finePercent,
  intervalText,
  levelText,
  NOTHING,
  scoreSpan,
  scoreText,
  withUnit,
} from "./format";
import { ControlRow, FindingList, NoteList, named, numeric, SavedTable, text } from "./parts";
import { TargetField } from "./target-field";
import { familyLook, type ScaleView, unitOf, wordedAxis } from "./view";

// Rates this far apart are easier to read on a logarithmic axis.
const WIDE_RATIO = 8;

function seriesOf(view: ScaleView, points: readonly BandwidthPoint[]): PlotSeries[] {
  const groups = groupBy(points, ({ family }) => family);
  return [...view.results.families.map(({ family }) => family), null].flatMap((family) => {
    const own = groups.get(family);
    if (!own) return [];
    const placed = own.map((point) => ({
      x: point.packetsPerSecond,
      y: point.mos,
      ySpan: scoreSpan(point),
      title: `${point.stimulus}: ${scoreText(point)} at ${figures(point.packetsPerSecond)} packets/s`,
    }));
    if (family === null) return { label: "In no family", colour: MUTED, hollow: true, points: placed };
    return { label: family, ...familyLook(view, family), points: placed, line: placed, thin: true };
  });
}

interface BandwidthProps {
  view: ScaleView;
  target: number | null;
  onTarget: (target: number) => void;
  /** Shown under the target's field. */
  children?: ReactNode;
}

export function BandwidthView({ view, target, onTarget, children }: BandwidthProps): ReactNode {
  const result = bandwidth(view.results, view.conditions, target);
  const { points, cheapest, targetRating, savings } = result;
  if (points.length === 0) return <NoteList notes={[result.note]} />;
  const note = targetRating === null ? "Give the rating that a setting must reach." : result.note;
  const tables = bandwidthTables(result);
  const rates = points.map(({ packetsPerSecond }) => packetsPerSecond);
  const log = Math.min(...rates) > 0 && Math.max(...rates) / Math.min(...rates) > WIDE_RATIO;
  const setting = (family: string, level: string) => `${family} ${withUnit(level, unitOf(view, family))}`;
  return (
    <>
      <FindingList
        findings={[
          {
            label: `The cheapest setting whose 95% interval stays at or above ${targetRating ?? "the target"}`,
            value: cheapest ? `${cheapest.stimulus}, at ${figures(cheapest.packetsPerSecond)} packets/s` : "None",
            detail: cheapest ? `It is rated ${scoreText(cheapest)}.` : (note ?? ""),
          },
        ]}
      />
      <PlotFigure
        name={`${view.id}-bandwidth`}
        title={`${view.name} against packets a second`}
        caption="Mean ratings with 95% intervals. Higher and further left is better. Rates are those of the clips that were shown."
        controls={
          <>
            <ControlRow>
              <TargetField scale={view.results.method.scale} value={target} onChange={onTarget} />
            </ControlRow>
            {children}
          </>
        }
        plot={{
          x: { label: `Packets a second${log ? ", logarithmic" : ""}`, log },
          y: wordedAxis(view),
          series: seriesOf(view, points),
          rules: targetRating === null ? [] : [{ y: targetRating, label: "Target" }],
          height: 360,
        }}
      />
      <SavedTable<Saving>
        of={view.id}
        file={named(tables, "savings")}
        title="Packets saved at equal rating"
        caption="By changing to the other family's equivalent level. A negative saving is a cost, and an interval that holds 0 shows no saving either way."
        rows={savings}
        columns={[
          text("From", ({ from, level }) => setting(from, exact(level))),
          text("To", ({ to, equivalent, reason }) =>
            reason ? `${to}: ${levelText(null, reason)}` : setting(to, figures(equivalent)),
          ),
          numeric("Packets/s before", ({ packetsPerSecond }) => figures(packetsPerSecond)),
          numeric("Packets/s after", ({ equivalentPacketsPerSecond }) => figures(equivalentPacketsPerSecond)),
          numeric("Saving", ({ saving }) => finePercent(saving)),
          numeric("95% interval", (row) => (row.saving === null ? NOTHING : intervalText(row, finePercent))),
        ]}
      />
      <SavedTable<BandwidthPoint>
        of={view.id}
        file={named(tables, "bandwidth")}
        title="Packets a second in each condition"
        rows={points}
        columns={[
          text("Condition", (point) =>
            point === cheapest ? <b className="font-semibold">{point.stimulus}</b> : point.stimulus,
          ),
          numeric("Packets/s", ({ packetsPerSecond }) => figures(packetsPerSecond)),
          numeric("Rating ± 95% interval", (point) => scoreText(point)),
        ]}
      />
    </>
  );
}
