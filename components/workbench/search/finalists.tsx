import { type ReactNode, useState } from "react";
import { DataTable } from "@/components/charts/data-table";
import { formatMeasure } from "@/components/recipe/measures";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { CheckboxField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import type { TableColumn } from "@/components/ui/table";
import { counted } from "@/lib/analysis/wording";
import { finalistCondition, USUAL_FINALISTS } from "@/lib/design/finalists";
import type { GridDesign } from "@/lib/design/grid";
import { InputError } from "@/lib/input-error";
import type { SearchResult, TriedSetting } from "@/lib/replication/search/search";
import { changeInBytes, changeText, goalText, settingsText, worstRatingText } from "@/lib/replication/search/wording";
import type { OutputTable } from "@/lib/tables/write-table";
import { StudyForm } from "../study-form";
import { describeSettings } from "../sweep-of";

const NEAREST_SHOWN = 3;

const withCurrent = ({ finalists, current }: SearchResult): TriedSetting[] => [
  ...(current ? [current] : []),
  ...finalists,
];
const inWords = (setting: TriedSetting): string =>
  [setting.family, describeSettings(setting)].filter(Boolean).join(", ");

function AddFinalists({ result, onClose }: { result: SearchResult; onClose: () => void }): ReactNode {
  const settings = withCurrent(result);
  const additionsOf = (fields: Record<string, string>): GridDesign => {
    const chosen = settings.filter((_, at) => `setting ${at}` in fields);
    if (chosen.length === 0) throw new InputError("Tick at least one setting.");
    return { conditions: chosen.map(finalistCondition), families: [] };
  };
  return (
    <Dialog title="Add finalists to a study" onClose={onClose}>
      <StudyForm submitLabel="Add as conditions" additionsOf={additionsOf}>
        <fieldset>
          <legend className="mb-1 font-medium text-sm">Each becomes a condition with two clips</legend>
          <div className="max-h-64 space-y-2 overflow-y-auto rounded-md border border-line p-2">
            {settings.map((setting, at) => (
              <CheckboxField
                key={inWords(setting)}
                name={`setting ${at}`}
                label={setting.family}
                hint={[describeSettings(setting), `${formatMeasure(setting.measures.bytesPerSecond)} B/s`]
                  .filter(Boolean)
                  .join(", ")}
                defaultChecked={result.finalists.indexOf(setting) < USUAL_FINALISTS}
              />
            ))}
          </div>
        </fieldset>
      </StudyForm>
    </Dialog>
  );
}

function asFile(result: SearchResult): OutputTable {
  const { model } = result;
  const ofModel = model ? ["rating", "low", "high", "simulatedRaters"] : [];
  return {
    columns: ["scheme", "setting", "bytesPerSecond", "packetsPerSecond", "changeInBytes", ...ofModel],
    rows: withCurrent(result).map((setting) => {
      const { family, measures, rating } = setting;
      const rated = model ? [rating?.value, rating?.low, rating?.high, model.simulated] : [];
      const cost = [measures.bytesPerSecond, measures.packetsPerSecond, changeInBytes(setting, result)];
      return [family, settingsText(setting), ...cost, ...rated].map((cell) => cell ?? null);
    }),
  };
}

function NoFinalist({ result }: { result: SearchResult }): ReactNode {
  return (
    <Card
      title="No setting is good enough"
      description={`None of ${counted(result.settingsTried, "setting")} ${goalText(result)} on every run. These came nearest.`}
    >
      <ul className="space-y-2 text-sm">
        {result.unmet.slice(0, NEAREST_SHOWN).map((setting) => (
          <li key={setting.family}>
            <span className="font-medium">{inWords(setting)}</span>
            <span className="block text-muted">{setting.faults.join("; ")}.</span>
          </li>
        ))}
      </ul>
    </Card>
  );
}

interface FinalistsProps {
  result: SearchResult;
  /** Null once the settings have moved on from this search. */
  onWatch: ((setting: TriedSetting) => void) | null;
}

export function Finalists({ result, onWatch }: FinalistsProps): ReactNode {
  const [adding, setAdding] = useState(false);
  const { finalists, unmet, current, model, settingsTried } = result;
  const aboutModel = model && <Notice tone={model.simulated ? "warning" : "neutral"}>{model.statement}</Notice>;
  if (finalists.length === 0)
    return (
      <>
        {aboutModel}
        <NoFinalist result={result} />
      </>
    );
  const columns: TableColumn<TriedSetting>[] = [
    {
      header: "Scheme",
      cell: (setting) => (
        <>
          <span className="block min-w-44 font-medium">{setting.family}</span>
          <span className="block text-muted text-xs">
            {describeSettings(setting) ||
              (setting.faults.length > 0 && `Not good enough. ${setting.faults.join("; ")}.`)}
          </span>
        </>
      ),
    },
    { header: "Bytes/s", numeric: true, cell: ({ measures }) => formatMeasure(measures.bytesPerSecond) },
    { header: "Packets/s", numeric: true, cell: ({ measures }) => formatMeasure(measures.packetsPerSecond) },
    ...(current
      ? [{ header: "Change", numeric: true, cell: (setting: TriedSetting) => changeText(setting, result) }]
      : []),
    ...(model
      ? [
          {
            header: "Worst rating (95%)",
            numeric: true,
            cell: (setting: TriedSetting) => <span className="whitespace-nowrap">{worstRatingText(setting)}</span>,
          },
        ]
      : []),
    {
      header: "Clip",
      cell: (setting) =>
        setting !== current && (
          <Button variant="quiet" size="small" disabled={!onWatch} onClick={() => onWatch?.(setting)}>
            Watch
          </Button>
        ),
    },
  ];
  return (
    <>
      {aboutModel}
      <DataTable
        name="search-finalists"
        title="The cheapest setting of each scheme"
        controls={
          <div className="flex flex-wrap items-center justify-between gap-3">
            <p className="min-w-48 flex-1 text-muted text-sm">
              The search tried {counted(settingsTried, "setting")} of{" "}
              {counted(finalists.length + unmet.length, "scheme")}, and found {counted(finalists.length, "finalist")}.
              On every run, each {goalText(result)}.
            </p>
            <Button onClick={() => setAdding(true)}>Add finalists to a study</Button>
          </div>
        }
        rows={withCurrent(result)}
        columns={columns}
        file={asFile(result)}
      />
      {adding && <AddFinalists result={result} onClose={() => setAdding(false)} />}
    </>
  );
}
