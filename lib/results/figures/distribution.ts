import type { RatingScale } from "@/lib/analysis/scale";
import type { Distribution } from "@/lib/analysis/types";
import { type Chart, rowsAxis } from "@/lib/figures/chart";
import { orderedColours } from "@/lib/figures/palette";
import { sum } from "@/lib/maths/summary";
import { exact, percent } from "../format";
import type { ScaleView } from "../scale-view";
import { cutNote, MOST_ROWS_DRAWN, shareAxis } from "./axes";

function className({ from, to }: Distribution["classes"][number], scale: RatingScale | null, isLast: boolean): string {
  if (from !== to) return `${exact(from)} to ${isLast ? "" : "under "}${exact(to)}`;
  // A point that lies between two labels has none.
  const word = scale?.labels?.[((from - scale.min) * (scale.labels.length - 1)) / (scale.max - scale.min)];
  return word ? `${exact(from)} ${word}` : exact(from);
}

export function distributionChart({ id, name, results }: ScaleView): Chart | null {
  const { classes, stimuli } = results.distribution;
  const counted = new Map(stimuli.map(({ stimulus, counts }) => [stimulus, counts]));
  const all = Object.keys(results.stimuli).filter((stimulus) => counted.has(stimulus));
  const names = all.slice(0, MOST_ROWS_DRAWN);
  if (names.length === 0) return null;
  const series = orderedColours(classes.length).map((colour, at) => {
    const label = className(classes[at] ?? { from: 0, to: 0 }, results.method.scale, at === classes.length - 1);
    const bars = names.flatMap((stimulus, row) => {
      const counts = counted.get(stimulus) ?? [];
      const [count = 0, below, total] = [counts[at], sum(counts.slice(0, at)), sum(counts)];
      const title = `${stimulus}: ${count} of ${total} ratings are ${label}`;
      const bar = { y: -row, from: below / total, to: (below + count) / total, text: percent(count / total), title };
      return count > 0 ? bar : [];
    });
    return { label, colour, bars };
  });
  return {
    name: `${id}-distribution`,
    title: `Distribution of ${name}`,
    caption: `The share of each condition's ratings, counting repeats, from the lowest on the left to the highest on the right.${cutNote(names.length, all.length, "conditions")}`,
    panels: [{ x: shareAxis(`${name}: share of ratings`), y: rowsAxis(names), series }],
  };
}
