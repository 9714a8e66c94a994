import { type ReactNode, useState } from "react";
import { FaultyFieldList, FormView } from "@/components/forms/faulty-fields";
import { Labelled } from "@/components/forms/labelled";
import { RecipeForm } from "@/components/recipe/recipe-form";
import { Button } from "@/components/ui/button";
import { CheckboxField } from "@/components/ui/field";
import { itemAt } from "@/lib/arrays";
import type { Recipe } from "@/lib/replication/recipe";
import { LETTERS, LONGEST_NAME, nameOf, withRecipe, withReplica } from "./bench";
import { useWorkbench } from "./context";
import { GainSearch } from "./gain-search";
import { ReplicaList } from "./replica-list";

interface SettingsProps {
  /** The page's own tab. */
  extra: { label: string; content: ReactNode; first?: boolean };
  /** The page's results, shown beside the settings. */
  children: ReactNode;
}

export function WithSettings({ extra, children }: SettingsProps): ReactNode {
  const { bench, setBench, typed } = useWorkbench();
  const { selected, sameNetwork } = bench;
  const replica = itemAt(bench.replicas, selected);
  const setRecipe = (recipe: Recipe): void => setBench(withRecipe(bench, selected, recipe));
  const [tab, setTab] = useState(extra.first ? "extra" : "scheme");
  // On a phone the settings stand above the scene, and would push it two screens down.
  const [isFolded, setIsFolded] = useState(!extra.first);
  // A dialog that is open among them would vanish too, and leave the page inert.
  const folding = isFolded ? "max-sm:not-has-[dialog[open]]:hidden" : "";

  const scheme = (
    <div className="space-y-4">
      <RecipeForm only="scheme" value={replica.recipe} onChange={setRecipe} />
      <GainSearch recipe={replica.recipe} onChange={setRecipe} />
      <div className="space-y-3 border-line border-t pt-3">
        <Labelled
          title="Name"
          control={(control) => (
            <input
              {...control}
              maxLength={LONGEST_NAME}
              placeholder={nameOf(replica)}
              value={replica.name}
              onChange={(event) => setBench(withReplica(bench, selected, { name: event.target.value }))}
            />
          )}
        />
        <CheckboxField
          label="All replicas share this network"
          checked={sameNetwork}
          onChange={() => setBench(withRecipe({ ...bench, sameNetwork: !sameNetwork }, selected, replica.recipe))}
        />
      </div>
    </div>
  );
  const drive = <RecipeForm only="drive" value={replica.recipe} onChange={setRecipe} />;
  const common = [
    { key: "scheme", label: `Scheme ${LETTERS[selected]}`, content: scheme },
    { key: "drive", label: replica.recipe.scenario ? "Scenario" : "Drive", content: drive },
  ];
  const panes = extra.first ? [{ key: "extra", ...extra }, ...common] : [...common, { key: "extra", ...extra }];
  const pane = panes.find(({ key }) => key === tab) ?? extra;

  return (
    <div className="grid grid-cols-1 items-start gap-5 lg:grid-cols-[21rem_minmax(0,1fr)]">
      <aside
        aria-label="Settings"
        className="flex flex-col rounded-lg border border-line bg-white lg:sticky lg:top-3 lg:max-h-[calc(100vh-1.5rem)]"
      >
        <div className="flex flex-col gap-2 p-3">
          <ReplicaList onSelect={() => setTab("scheme")} />
          <Button className="w-full sm:hidden" aria-expanded={!isFolded} onClick={() => setIsFolded(!isFolded)}>
            {isFolded ? "Show the settings" : "Hide the settings"}
          </Button>
          <div className={`flex rounded-md bg-line/60 p-0.5 ${folding}`}>
            {panes.map(({ key, label }) => (
              <button
                key={key}
                type="button"
                aria-pressed={key === tab}
                className="flex-1 rounded py-1 font-medium text-sm aria-pressed:bg-white aria-pressed:shadow-sm"
                onClick={() => setTab(key)}
              >
                {label}
              </button>
            ))}
          </div>
        </div>
        {/* A new form for each replica, so that half-typed text does not follow the selection. */}
        <div key={tab === "scheme" ? pane.label : tab} className={`overflow-y-auto px-4 pt-1 pb-4 lg:pb-8 ${folding}`}>
          <FormView name={pane.label}>{pane.content}</FormView>
        </div>
      </aside>
      <div className="min-w-0 space-y-5">
        <FaultyFieldList fields={typed} />
        {children}
      </div>
    </div>
  );
}
