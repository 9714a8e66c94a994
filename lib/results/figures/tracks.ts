import { trackName } from "@/lib/analysis/adaptive/tables";
import type { PanelResult, TrackResult } from "@/lib/analysis/adaptive/tracks";
import { labelled } from "@/lib/analysis/wording";
import { itemAt } from "@/lib/arrays";
import type { Chart, ChartAxis, PlotPanel } from "@/lib/figures/chart";
import { RULE, seriesLook } from "@/lib/figures/palette";
import { axisFor } from "@/lib/maths/curve";
import { estimateText, spanOf } from "../format";
import { type RatedScale, unitOf } from "../scale-view";

interface Ladder {
  subject: RatedScale;
  panel: PanelResult;
}

const MARGIN = 0.05;
const MOST_COUNT_TICKS = 8;
/** As many as have room in one column of a paper, at full size and with small markers. */
const MOST_PEOPLE = { full: 35, crowded: 80 };

const endsOf = ({ ladder }: PanelResult): [number, number] => [itemAt(ladder, 0), itemAt(ladder, ladder.length - 1)];

function ladderAxis({ subject, panel }: Ladder): ChartAxis {
  const { kind, position, level } = axisFor(panel.ladder);
  const [low, high] = endsOf(panel);
  const margin = MARGIN * (position(high) - position(low));
  return {
    label: labelled(panel.family, unitOf(subject, panel.family)) + (kind === "log" ? ", logarithmic" : ""),
    log: kind === "log",
    domain: [level(position(low) - margin), level(position(high) + margin)],
  };
}

function countAxis(label: string, count: number): ChartAxis {
  const step =
    [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000].find((each) => count / each <= MOST_COUNT_TICKS) ?? count;
  const ticks = Array.from({ length: Math.floor(count / step) }, (_, at) => (at + 1) * step);
  return { label, domain: [0, count + 1], ticks };
}

const fileName = ({ subject, panel }: Ladder, what: string): string => `${subject.id}-${what}-${trackName(panel)}`;

/** `chosen` is picked out from the others. */
export function peopleChart(ladder: Ladder, tracks: readonly TrackResult[], chosen?: TrackResult): Chart {
  const { panel } = ladder;
  const heightOf = ({ level, reason }: TrackResult): number => level ?? endsOf(panel)[reason === "below-range" ? 0 : 1];
  const ranked = tracks.toSorted((first, second) => heightOf(first) - heightOf(second));
  const every = Math.ceil(ranked.length / MOST_PEOPLE.crowded);
  const crowded = ranked.length > MOST_PEOPLE.full;
  const pointsOf = (wanted: (track: TrackResult) => boolean) =>
    ranked.flatMap((track, rank) => {
      const title = `${track.participant}: ${estimateText(track.level, track)}`;
      const isBeyond = track.reason && track.low === null && track.high === null;
      const ySpan = isBeyond ? undefined : spanOf(track);
      return wanted(track) && (rank % every === 0 || track === chosen)
        ? { x: rank + 1, y: heightOf(track), ySpan, title }
        : [];
    });
  const isSound = ({ level, finished }: TrackResult): boolean => level !== null && finished;
  const series = [
    { label: "Finished", ...seriesLook(0), crowded, points: pointsOf((track) => track !== chosen && isSound(track)) },
    {
      label: "Unfinished, or beyond the ladder",
      ...seriesLook(0),
      hollow: true,
      crowded,
      points: pointsOf((track) => track !== chosen && !isSound(track)),
    },
    {
      label: chosen?.participant,
      ...seriesLook(1),
      hollow: chosen && !isSound(chosen),
      points: pointsOf((track) => track === chosen),
    },
  ];
  const plot = {
    x: countAxis("People, from the lowest level", ranked.length),
    y: ladderAxis(ladder),
    series: series.filter(({ points }) => points.length > 0),
    rules: panel.level === null ? [] : [{ y: panel.level, label: "Panel" }],
  };
  return {
    name: fileName(ladder, "people"),
    title: `Each person's level: ${trackName(panel)}`,
    caption: `With 95% intervals. A dotted end lies beyond the ladder.${every > 1 ? ` One person in ${every} is drawn.` : ""}`,
    panels: [plot],
  };
}

export function trackChart(ladder: Ladder, track: TrackResult): Chart {
  const { panel } = ladder;
  const steps = track.steps.map(([y, picked, easy], at) => ({ x: at + 1, y, picked, easy }));
  const [yes, no] = panel.standard ? ["Preferred to the standard", "The standard preferred"] : ["Right", "Wrong"];
  const plot: PlotPanel = {
    x: countAxis("Trial of this track", steps.length),
    y: ladderAxis(ladder),
    series: [
      { colour: RULE, thin: true, line: steps.filter(({ easy }) => !easy) },
      { label: yes, ...seriesLook(1), points: steps.filter(({ picked }) => picked) },
      { label: no, ...seriesLook(1), hollow: true, points: steps.filter(({ picked }) => !picked) },
    ],
    rules: track.level === null ? [] : [{ y: track.level }],
  };
  return {
    name: fileName(ladder, "track"),
    title: `The track of ${track.participant}`,
    caption: `The level of each trial.${steps.some(({ easy }) => easy) ? " Easy ones are not joined up." : ""}${track.level === null ? "" : " The horizontal line is this person's estimate."}`,
    panels: [plot],
  };
}
