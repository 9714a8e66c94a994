import type { ReactNode } from "react";
import { Figure } from "@/components/charts/figure";
import { Notice } from "@/components/ui/notice";
import type { PlotSeries } from "@/lib/figures/chart";
import { RULE, seriesLook } from "@/lib/figures/palette";
import { type Report, type ReportGroup, verdict, wantedText, widthText } from "@/lib/rehearsal/report";
import type { Width } from "@/lib/rehearsal/widths";

const MOST_THIN_LINES = 40;

const lineOf = (sizes: readonly Width[]) => sizes.map(({ participants, median }) => ({ x: participants, y: median }));

export function WidthFigure({ report, group }: { report: Report; group: ReportGroup }): ReactNode {
  const { kind, title, unit, wanted, typical } = group;
  const closed = group.answers.filter(({ needed, sizes }) => needed && sizes.some(({ median }) => median !== null));
  if (closed.length === 0) {
    return (
      <Notice>
        {group.needed ? "At every size that was tried, most of these intervals are open." : verdict(group, report)}
      </Notice>
    );
  }
  const each = closed.length <= MOST_THIN_LINES ? closed : [];
  const series: PlotSeries[] = [
    ...each.map(({ sizes }, index) => ({
      label: index === 0 ? "Each answer" : undefined,
      colour: RULE,
      thin: true,
      line: lineOf(sizes),
    })),
    {
      ...seriesLook(0),
      label: "The median answer",
      line: lineOf(typical),
      points: typical.flatMap(({ participants: x, median: y, lucky, unlucky }) =>
        y === null ? [] : { x, y, ySpan: [lucky, unlucky], title: `${x} participants: ${widthText(y, unit)}` },
      ),
    },
  ];
  return (
    <Figure
      chart={{
        name: `rehearsal-${kind}-width`,
        title: `${title}: interval width by number of participants`,
        panels: [
          {
            x: { label: "Participants", log: true, ticks: report.sizes },
            y: { label: `Half the 95% interval (${unit === "%" ? "% of the level" : unit})` },
            series,
            rules: [{ y: wanted, label: `Wanted: ${wantedText(group)}` }, { y: 0 }],
          },
        ],
        caption: `${verdict(group, report)} Bars hold the middle three studies in five. A line starts where most studies give a closed interval.`,
      }}
    />
  );
}
