import { type ReactNode, useMemo } from "react";
import { DataTable } from "@/components/charts/data-table";
import { formatMeasure } from "@/components/recipe/measures";
import { itemAt } from "@/lib/arrays";
import type { View } from "@/lib/clip/view";
import { ARTEFACT_MEASURES, ARTEFACTS, type ArtefactKey, onScreenMeasure } from "@/lib/replication/artefacts";
import type { Artefact } from "@/lib/replication/artefacts/artefact";
import { momentsOf } from "@/lib/replication/artefacts/moments";
import { footageOfRun, meanArtefacts } from "@/lib/replication/artefacts/of-run";
import { survey } from "@/lib/replication/artefacts/survey";
import { amountText } from "@/lib/replication/artefacts/wording";
import { type Compared, MeasureName } from "./measures-table";

interface ArtefactsTableProps {
  compared: Compared[];
  view: View;
  /** Shows a replica, by its place, at a time. */
  onWatch(index: number, seconds: number): void;
}

/** A moment of under this share of what matters is not worth a look. */
const WORTH_WATCHING = 0.1;

export function ArtefactsTable({ compared, view, onWatch }: ArtefactsTableProps): ReactNode {
  const measured = useMemo(
    () =>
      compared.map(({ run, label, index }) => {
        const cars = survey(footageOfRun(run, view));
        return { label, index, cars, levels: meanArtefacts(cars) };
      }),
    [compared, view],
  );
  const isMeasured = ({ key }: { key: string }) => measured.some(({ levels }) => typeof levels[key] === "number");
  if (!ARTEFACTS.some(isMeasured)) return null;
  const cell = (artefact: Artefact<ArtefactKey>, column: number): ReactNode => {
    const { label, index, cars, levels } = itemAt(measured, column);
    const onScreen = onScreenMeasure(artefact);
    const degrees = levels[onScreen.key];
    const [worst] = cars.flatMap((car) => momentsOf(artefact, car)).sort((one, other) => other.size - one.size);
    const worstText = worst && `${amountText(worst.size, artefact.momentUnit)} at ${worst.seconds.toFixed(1)} s`;
    return (
      <>
        {formatMeasure(levels[artefact.key])}
        {worst && worst.size >= WORTH_WATCHING * artefact.limits.moment && (
          <>
            {typeof degrees === "number" && (
              <span className="block whitespace-nowrap text-muted text-xs">
                {amountText(degrees, onScreen.unit)} on screen
              </span>
            )}
            <button
              type="button"
              className="ml-auto block whitespace-nowrap py-1 text-accent text-xs underline"
              aria-label={`Watch the worst ${worstText}: ${artefact.label.toLowerCase()} of ${label}`}
              onClick={() => onWatch(index, worst.seconds)}
            >
              worst {worstText}
            </button>
          </>
        )}
      </>
    );
  };
  return (
    <DataTable<Artefact<ArtefactKey>>
      name="artefacts"
      title="Artefacts"
      caption="What a viewer could see go wrong in this one run. Sizes on screen are degrees of view from the camera. Choose a worst moment to watch it."
      rows={ARTEFACTS.filter(isMeasured)}
      columns={[
        { header: "Artefact", cell: (artefact) => <MeasureName measure={artefact} /> },
        ...measured.map(({ label }, column) => ({
          header: label,
          numeric: true,
          cell: (artefact: Artefact<ArtefactKey>) => cell(artefact, column),
        })),
      ]}
      file={{
        columns: ["measure", "unit", ...measured.map(({ label }) => label)],
        rows: ARTEFACT_MEASURES.filter(isMeasured).map(({ key, unit }) => [
          key,
          unit,
          ...measured.map(({ levels }) => levels[key] ?? null),
        ]),
      }}
    />
  );
}
