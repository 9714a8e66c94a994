"use client";

import { type ReactNode, use, useSyncExternalStore } from "react";
import { apiBlob } from "@/lib/browser/api";
import type { Chart } from "@/lib/figures/chart";
import { chartSchema } from "@/lib/figures/chart-schema";
import { type Columns, FIGURE_FORMATS, figureStem } from "@/lib/figures/print";
import { parseInput } from "@/lib/input-error";
import { fileStem } from "@/lib/results/marked-table";
import { Downloads } from "./downloads";
import { ShownStage, useNotices } from "./marking";

// A paper's figures mostly share a width, so one choice holds for them all.
let chosen: Columns = 2;
const listeners = new Set<() => void>();
const subscribe = (listener: () => void) => {
  listeners.add(listener);
  return () => listeners.delete(listener);
};
function choose(columns: Columns): void {
  chosen = columns;
  for (const listener of listeners) listener();
}

/** The server draws the file, with the code that draws those of a data set. */
export function FigureDownloads({
  name,
  title,
  chart,
}: {
  name: string;
  title: string;
  chart: () => Chart;
}): ReactNode {
  const columns = useSyncExternalStore(
    subscribe,
    () => chosen,
    (): Columns => 2,
  );
  const notices = useNotices();
  const formats = FIGURE_FORMATS.map((format) => ({
    label: format.toUpperCase(),
    extension: format,
    // Parsing drops what is not drawn, such as the names of raters.
    make: () =>
      apiBlob("POST /figures", { body: { chart: parseInput(chartSchema, chart()), notices, columns, format } }),
  }));
  return (
    <Downloads title={title} stem={figureStem(fileStem(name, use(ShownStage)), columns)} formats={formats}>
      <select
        aria-label="Printed width"
        title="Printed width"
        className="control mr-1 w-auto py-0.5 text-xs"
        value={columns}
        onChange={({ target }) => choose(target.value === "1" ? 1 : 2)}
      >
        <option value={1}>1 column</option>
        <option value={2}>2 columns</option>
      </select>
    </Downloads>
  );
}
