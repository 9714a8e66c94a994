"use client";

import { type ReactNode, useState } from "react";
import { Figure } from "@/components/charts/figure";
import { SelectField } from "@/components/ui/field";
import { Badge } from "@/components/ui/notice";
import { panelTable, trackName, trackTable } from "@/lib/analysis/adaptive/tables";
import {
  type AdaptiveResults,
  type LevelEstimate,
  type PanelResult,
  panelKey,
  type TrackResult,
} from "@/lib/analysis/adaptive/tracks";
import { labelled } from "@/lib/analysis/wording";
import { peopleChart, trackChart } from "@/lib/results/figures/tracks";
import { exact, figures, intervalText, levelText, NOTHING, withUnit } from "@/lib/results/format";
import { type RatedScale, unitOf } from "@/lib/results/scale-view";
import { intervalDetail } from "./answer";
import { ControlRow, type FetchTable, type Finding, FindingList, numeric, SavedTable, SideBySide, text } from "./parts";

function findingOn(subject: RatedScale, panel: PanelResult): Finding {
  const { family, standard, level, reason, participants } = panel;
  const unit = unitOf(subject, family);
  const label = standard
    ? `${standard.family} ${withUnit(exact(standard.level), unitOf(subject, standard.family))} looks as good as`
    : `${family} is picked out three times in four`;
  if (participants === 0) return { label, value: "No answer yet", detail: "Nobody has finished this track." };
  const lead = standard ? `${family} ` : "";
  if (level === null) return { label, value: lead + levelText(level, reason), detail: "Nothing is extrapolated." };
  return { label, value: `${lead || "at "}${withUnit(figures(level), unit)}`, detail: intervalDetail(panel, unit) };
}

export function PanelFindings({ subject, panels }: { subject: RatedScale; panels: PanelResult[] }): ReactNode {
  return <FindingList findings={panels.map((panel) => findingOn(subject, panel))} />;
}

/** One that lies wholly beyond the ladder has no end to show. */
const intervalOf = (row: LevelEstimate): string =>
  row.reason && row.low === null && row.high === null ? NOTHING : intervalText(row);

function remarksOn({ atEnd, finished }: TrackResult): ReactNode {
  return (
    <span className="flex flex-wrap gap-1">
      {atEnd && <Badge tone="warning">at the ladder's {atEnd} end</Badge>}
      {!finished && <Badge>unfinished</Badge>}
    </span>
  );
}

interface TracksProps {
  subject: RatedScale;
  results: AdaptiveResults;
  fetchWhole?: FetchTable;
}

export function Tracks({ subject, results: { panels, tracks }, fetchWhole }: TracksProps): ReactNode {
  const [chosen, choose] = useState({ panel: "", participant: "" });
  const panel = panels.find((each) => trackName(each) === chosen.panel) ?? panels[0];
  if (!panel) return null;
  const own = tracks.filter((track) => panelKey(track) === panelKey(panel));
  const track = own.find(({ participant }) => participant === chosen.participant) ?? own[0];
  const named = (row: PanelResult | TrackResult): string =>
    trackName({ ...row, family: labelled(row.family, unitOf(subject, row.family)) });
  const select = (label: string, key: keyof typeof chosen, value: string, options: string[]): ReactNode => (
    <SelectField label={label} value={value} onChange={({ target }) => choose({ ...chosen, [key]: target.value })}>
      {options.map((option) => (
        <option key={option}>{option}</option>
      ))}
    </SelectField>
  );
  return (
    <>
      <SavedTable<PanelResult>
        of={subject.id}
        file={panelTable(panels)}
        rows={panels}
        caption="The level is the mean of people's own levels, leaving out the highest and the lowest fifth of them. The middle half of people lie between the quartiles. Each track has an error of its own, so people truly differ somewhat less than that."
        columns={[
          text("Track", named),
          numeric("Participants", ({ participants }) => participants),
          numeric("Level", ({ level, reason }) => levelText(level, reason)),
          numeric("95% interval", intervalOf),
          numeric("Quartiles", ({ quartiles }) => intervalText(quartiles)),
          numeric("Tracks at an end", ({ atEnd }) => atEnd),
        ]}
      />
      <ControlRow>
        {panels.length > 1 && select("Track", "panel", trackName(panel), panels.map(trackName))}
        {track &&
          select(
            "Participant",
            "participant",
            track.participant,
            own.map(({ participant }) => participant),
          )}
      </ControlRow>
      {track && (
        <SideBySide>
          <Figure chart={peopleChart({ subject, panel }, own, track)} />
          <Figure chart={trackChart({ subject, panel }, track)} />
        </SideBySide>
      )}
      <SavedTable<TrackResult>
        of={subject.id}
        file={trackTable(tracks)}
        fetchWhole={fetchWhole}
        rows={tracks}
        caption={fetchWhole && "Only some people are listed and drawn here. The saved table has everybody."}
        columns={[
          text("Participant", ({ participant }) => <span className="font-mono">{participant}</span>),
          text("Track", named),
          numeric("Trials", ({ steps }) => steps.length),
          numeric("Level", ({ level, reason }) => levelText(level, reason)),
          numeric("95% interval", intervalOf),
          text("Remarks", remarksOn),
        ]}
      />
    </>
  );
}
