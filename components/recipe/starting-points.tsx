"use client";

import { type ReactNode, useState } from "react";
import stringify from "safe-stable-stringify";
import { asValues } from "@/components/forms/fields";
import { Labelled } from "@/components/forms/labelled";
import { driveRecipeSchema } from "@/lib/replication/recipe";
import { STARTING_POINTS, type StartingPoint } from "@/lib/replication/starting-points";

/** Its parts, with their defaults written out. */
function partsOf({ scheme }: StartingPoint): object {
  const { sender, predictor, blender } = driveRecipeSchema.parse({ drive: { kind: "straight" }, ...scheme });
  return { sender, predictor, blender };
}

const POINTS = STARTING_POINTS.map((point) => ({ ...point, parts: partsOf(point) }));

/** The starting point whose parts a recipe has, unchanged. */
export function startingPointOf(recipe: object): StartingPoint | undefined {
  if (asValues(recipe).receiver) return undefined;
  return POINTS.find(({ parts }) =>
    Object.entries(parts).every(([key, part]) => stringify(part) === stringify(asValues(recipe)[key])),
  );
}

export function StartingPoints({ recipe, onChoose }: { recipe: object; onChoose: (parts: object) => void }): ReactNode {
  const current = startingPointOf(recipe);
  const [chosen, setChosen] = useState<StartingPoint>();
  // The caveats still apply to a starting point that has been adjusted.
  const noted = current ?? chosen;
  const choose = (key: string): void => {
    const point = POINTS.find((candidate) => candidate.key === key);
    setChosen(point);
    if (point) onChoose(point.parts);
  };
  return (
    <div className="space-y-2">
      <Labelled
        title="Starting point"
        control={(control) => (
          <select {...control} value={current?.key ?? ""} onChange={(event) => choose(event.target.value)}>
            {!current && (
              <option value="">{chosen ? `${chosen.name}, changed` : "Choose an engine's defaults…"}</option>
            )}
            {POINTS.map(({ key, name }) => (
              <option key={key} value={key}>
                {name}
              </option>
            ))}
          </select>
        )}
      />
      {noted && (
        <p className="rounded-md bg-paper px-2.5 py-2 text-muted text-xs">
          {current?.description} <strong className="font-medium text-ink">Only an approximation:</strong>{" "}
          {noted.approximation}
        </p>
      )}
    </div>
  );
}
