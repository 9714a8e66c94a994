import { type ReactNode, useState } from "react";
import { asValues, withValues } from "@/components/forms/fields";
import { formatMeasure } from "@/components/recipe/measures";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Table, type TableColumn } from "@/components/ui/table";
import { useTask } from "@/lib/browser/simulation-hooks";
import { shownInstead } from "@/lib/replication/benchmark";
import type { Recipe } from "@/lib/replication/recipe";
import type { TriedGains, Tuning } from "@/lib/replication/tune-gains";
import { TaskStatus } from "./task-status";

function GainsGrid({ chosen, tried, onUse }: Tuning & { onUse: (gains: TriedGains) => void }): ReactNode {
  const sorted = (key: keyof TriedGains) => [...new Set(tried.map((gains) => gains[key]))].sort((a, b) => a - b);
  const least = Math.min(...tried.map(({ lagAdjustedError }) => lagAdjustedError));
  const cell = (lateralGain: number, headingGain: number): ReactNode => {
    const gains = tried.find((each) => each.lateralGain === lateralGain && each.headingGain === headingGain);
    if (!gains) return <span className="text-muted text-xs">unstable</span>;
    const isChosen = lateralGain === chosen.lateralGain && headingGain === chosen.headingGain;
    const nearness = gains.lagAdjustedError > 0 ? least / gains.lagAdjustedError : 1;
    return (
      <button
        type="button"
        title={`Use ${lateralGain} and ${headingGain}`}
        className={`-my-1 w-full rounded px-2 py-1 text-right ${isChosen ? "font-semibold ring-2 ring-accent" : ""}`}
        style={{ background: `rgb(86 180 233 / ${0.6 * nearness ** 3})` }}
        onClick={() => onUse(gains)}
      >
        {formatMeasure(gains.lagAdjustedError)}
      </button>
    );
  };
  const columns: TableColumn<number>[] = [
    { header: "Lateral gain (1/s²)", cell: (lateralGain) => lateralGain },
    ...sorted("headingGain").map((headingGain) => ({
      header: `Heading ${headingGain}/s`,
      numeric: true,
      cell: (lateralGain: number) => cell(lateralGain, headingGain),
    })),
  ];
  return (
    <>
      <Table caption="Lag-adjusted error (m)" columns={columns} rows={sorted("lateralGain")} rowKey={String} />
      <Button variant="primary" onClick={() => onUse(chosen)}>
        Use {chosen.lateralGain} and {chosen.headingGain}
      </Button>
    </>
  );
}

/** The grid search for path tracking's gains. It shows nothing for another blender. */
export function GainSearch({ recipe, onChange }: { recipe: Recipe; onChange: (recipe: Recipe) => void }): ReactNode {
  const search = useTask<"tune", Recipe>("tune");
  const [open, setOpen] = useState(false);
  const { blender } = asValues(recipe);
  if (shownInstead(recipe) || asValues(blender).kind !== "path-tracking") return null;
  const start = (): void => {
    setOpen(true);
    search.start(recipe);
  };
  const close = (): void => {
    search.cancel();
    setOpen(false);
  };
  const use = ({ lateralGain, headingGain }: TriedGains): void => {
    onChange(withValues(recipe, { blender: withValues(blender, { lateralGain, headingGain }) }) as Recipe);
    close();
  };
  return (
    <>
      <Button size="small" onClick={start}>
        Search for gains
      </Button>
      {open && (
        <Dialog wide title="Path-tracking gains" onClose={close}>
          <p className="text-muted text-sm">
            The lag-adjusted error in metres, on this drive and network, for each pair of gains. Darker is better. The
            ringed pair steers most gently of those that come close to the best.
          </p>
          <TaskStatus {...search} cancel={close} />
          {!search.progress && !search.error && search.finished && (
            <GainsGrid {...search.finished.result} onUse={use} />
          )}
        </Dialog>
      )}
    </>
  );
}
