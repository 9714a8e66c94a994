"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { DataTable } from "@/components/charts/data-table";
import { Figure } from "@/components/charts/figure";
import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { counted, labelled } from "@/lib/analysis/wording";
import { apiUrl } from "@/lib/browser/api";
import { sizeText } from "@/lib/replication/artefacts/wording";
import type { HeldOutError } from "@/lib/replication/rating/fit";
import { SIMULATED_MODEL } from "@/lib/replication/rating/wording";
import { heldOutChart } from "@/lib/results/figures/held-out";
import { decimals, figures, NOTHING } from "@/lib/results/format";
import type { RatingModelFile } from "@/lib/results/rating-model";
import type { ScaleView } from "@/lib/results/scale-view";
import { type Finding, FindingList, NoteList, numeric, SideBySide, text } from "./parts";
import { type ResultsPageProps, viewPath } from "./study-page";

interface ModelProps {
  model: RatingModelFile;
  view: ScaleView;
}

function missFinding(what: string, error: HeldOutError | null): Finding {
  const label = `Typical miss on a ${what} that it was not fitted to`;
  if (!error)
    return { label, value: "Not tried", detail: "That needs two families, and three conditions outside one." };
  return {
    label,
    value: `${decimals(error.model)} points`,
    detail: `Mean error alone misses by ${decimals(error.meanErrorAlone)}, and the average rating by ${decimals(error.average)}.`,
  };
}

function MeasuresTable({ model, view }: ModelProps): ReactNode {
  const { measures, flawless, steepness, scale } = model;
  const costOf = (severity: number): number => (flawless - scale.min) * (1 - 1 / (1 + severity ** steepness));
  const rows = measures
    .map((measure) => ({ ...measure, cost: costOf(measure.weight * measure.rated.high) }))
    .sort((first, second) => second.cost - first.cost);
  return (
    <DataTable<(typeof rows)[number]>
      name={`${view.id}-model-weights`}
      title="What each artefact costs"
      caption={`The rating is ${scale.min} + ${decimals(flawless - scale.min)} / (1 + severity ^ ${decimals(steepness)}), where the severity is the sum of each measure times its weight. The cost is what the most that was rated would take from a flawless ${decimals(flawless)}, were it the only artefact. Artefacts that came together share the blame, so a weight is not a cause. One with no weight is only held to its range.`}
      rows={rows}
      columns={[
        text("Measure", ({ label, unit }) => labelled(label, unit)),
        numeric("Range that was rated", ({ rated }) =>
          sizeText(rated.high) === "0" ? "none" : `${sizeText(rated.low)} to ${sizeText(rated.high)}`,
        ),
        numeric("Weight", ({ weight }) => (weight > 0 ? figures(weight) : "0")),
        numeric("Cost (points)", ({ weight, cost }) => (weight > 0 ? decimals(cost) : NOTHING)),
      ]}
      file={{
        columns: ["measure", "unit", "low", "high", "weight", "cost"],
        rows: rows.map(({ key, unit, rated, weight, cost }) => [key, unit, rated.low, rated.high, weight, cost]),
      }}
    />
  );
}

function FamiliesTable({ model, view }: ModelProps): ReactNode {
  const { byFamily, familiesInRange: inRange } = model.heldOut;
  if (byFamily.length === 0) return null;
  return (
    <DataTable<(typeof byFamily)[number]>
      name={`${view.id}-model-held-out`}
      title="Typical miss on each family, when it was left out"
      caption={`Root mean squares, in points of the scale, with the ratings' own noise in them. They count conditions beyond the other families' range, which a check would not rate.${inRange ? ` On the ${counted(inRange.conditions, "condition")} within it, the model misses by ${decimals(inRange.model)} and mean error alone by ${decimals(inRange.meanErrorAlone)}.` : ""}`}
      rows={byFamily}
      columns={[
        text("Family", ({ family }) => family),
        numeric("The model", (error) => decimals(error.model)),
        numeric("Mean error alone", (error) => decimals(error.meanErrorAlone)),
      ]}
      file={{
        columns: ["family", "conditions", "model", "meanErrorAlone", "average"],
        rows: byFamily.map((error) => [
          error.family,
          error.conditions,
          error.model,
          error.meanErrorAlone,
          error.average,
        ]),
      }}
    />
  );
}

export function RatingModelView({ scaleView: view, ...page }: ResultsPageProps & { scaleView: ScaleView }): ReactNode {
  const { studyId, results, version, scale, ratingModel } = page;
  if (!ratingModel) return null;
  if ("problem" in ratingModel) return <Card title="These results give no model" description={ratingModel.problem} />;
  const { model } = ratingModel;
  const query = { stage: results.stage, version, scale: scale.id, ...results.filter };
  const cameras = [...new Set(model.views.map(({ camera }) => camera.kind))].join(" or ");
  return (
    <>
      <Card
        title={`A model of ${scale.name}, for your own build`}
        description={
          <>
            It is fitted to {counted(model.conditions.length, "condition")}, as seen from a {cameras} camera, and its
            95% intervals are about ±{decimals(model.margin)} points, or wider for a mix of artefacts that was not
            shown. Gate a build on it with{" "}
            <code className="mt-1 block text-ink">
              ghostlap check new.csv --model model.json --min-rating {(model.scale.min + model.scale.max) / 2}
            </code>
          </>
        }
        actions={
          <a
            className={buttonClass({ variant: "primary" })}
            href={apiUrl("GET /studies/{id}/model.json", { params: { id: studyId }, query })}
            download
          >
            Download model.json
          </a>
        }
      />
      <NoteList notes={model.notes.filter((note) => note !== SIMULATED_MODEL)} />
      <FindingList
        findings={[missFinding("condition", model.heldOut.conditions), missFinding("family", model.heldOut.families)]}
      />
      <Figure chart={heldOutChart(view, model)} />
      <SideBySide>
        <MeasuresTable model={model} view={view} />
        <FamiliesTable model={model} view={view} />
      </SideBySide>
    </>
  );
}

export function RatingModelLink(page: ResultsPageProps): ReactNode {
  return (
    <p className="text-muted text-sm">
      To rate your own game's logs as these raters would,{" "}
      <Link className="link" href={viewPath(page, "model")} prefetch={false}>
        fit a model to all the artefacts together
      </Link>
      .
    </p>
  );
}
