"use client";

import type { ReactNode } from "react";
import { Figure } from "@/components/charts/figure";
import { type BandwidthPoint, bandwidth, type Saving } from "@/lib/analysis/measures/bandwidth";
import { bandwidthTables } from "@/lib/analysis/result-tables";
import { bandwidthChart } from "@/lib/results/figures/bandwidth";
import {
  exact,
  figures,
  finePercent,
  intervalText,
  levelText,
  NOTHING,
  scoreText,
  withUnit,
} from "@/lib/results/format";
import { type ScaleView, unitOf } from "@/lib/results/scale-view";
import { ControlRow, FindingList, NoteList, named, numeric, SavedTable, text } from "./parts";
import { TargetField } from "./target-field";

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
      <Figure
        chart={bandwidthChart(view, result)}
        controls={
          <>
            <ControlRow>
              <TargetField scale={view.results.method.scale} value={target} onChange={onTarget} />
            </ControlRow>
            {children}
          </>
        }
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
