import type { ReactNode } from "react";
import { useMemo, useState } from "react";
import { SchemaForm } from "@/components/forms/schema-form";
import { NumberInput } from "@/components/forms/typed-input";
import { RARELY_USED } from "@/components/recipe/recipe-form";
import { SCHEME_KEYS } from "@/components/recipe/recipe-parts";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { itemAt } from "@/lib/arrays";
import {
  allRecipes,
  mapRecipes,
  OWN_TO_A_CLIP,
  sameChange,
  setForAllClips,
  usesSetting,
  withPart,
} from "@/lib/design/bulk-edits";
import { differingPaths, distinctValues } from "@/lib/design/settings";
import { typicalCondition } from "@/lib/design/special-conditions";
import { hasVideo } from "@/lib/protocol/videos";
import type { Recipe } from "@/lib/replication/recipe";
import { driveRecipeSchema } from "@/lib/replication/recipe";
import { SCENARIOS } from "@/lib/replication/scenarios";
import { settingAt, withSetting } from "@/lib/setting-paths";
import { ClipPreview } from "../clips-editor";
import { Editable, EditButton, EditCard } from "../controls";
import { useDesign } from "../design-context";
import { PictureForm } from "../picture-form";
import { recipeField, settingLabel } from "../setting-label";
import { Families } from "./families";

const COMMON = {
  seconds: "Clip length",
  "network.latencyMs": "Latency",
  "network.jitter": "Jitter",
  "network.loss": "Loss",
};
const MOST_VALUES_SHOWN = 4;

/** A setting that differs is probably a factor, so it takes a deliberate step to level it. */
function Differs({ title, values, unify }: { title: string; values: unknown[]; unify: () => void }): ReactNode {
  const listed = values.slice(0, MOST_VALUES_SHOWN).join(", ") + (values.length > MOST_VALUES_SHOWN ? "…" : "");
  return (
    <div className="min-w-0 space-y-1 text-xs">
      <p className="font-medium">{title}</p>
      <p className="wrap-anywhere text-muted">Differs between clips: {listed}</p>
      <EditButton aria-label={`${title}: use one for all`} onClick={unify}>
        Use one for all
      </EditButton>
    </div>
  );
}

function CommonNumber({ recipes, path, title }: { recipes: Recipe[]; path: string; title: string }): ReactNode {
  const { draft, edit } = useDesign();
  const users = recipes.filter((recipe) => usesSetting(recipe, path));
  const field = users[0] && recipeField(users[0], path);
  if (!field) return null;
  const values = distinctValues(users, path);
  const set = (value: unknown): void => edit(setForAllClips(draft, path, value));
  if (values.length > 1) return <Differs title={title} values={values} unify={() => set(values[0])} />;
  const { unit, description, schema } = field;
  return (
    <NumberInput compact {...{ path, title, unit, description, schema }} value={Number(values[0])} onChange={set} />
  );
}

function Track({ recipes }: { recipes: Recipe[] }): ReactNode {
  const { draft, edit } = useDesign();
  const driven = useMemo(() => recipes.filter((recipe) => settingAt(recipe, "drive")), [recipes]);
  const differing = useMemo(() => {
    const drives = driven.map((recipe) => ({ drive: settingAt(recipe, "drive") }));
    return differingPaths(drives).filter((path) => !OWN_TO_A_CLIP.includes(path));
  }, [driven]);
  const [model] = driven;
  if (!model) return null;
  const unify = (path: string): void => {
    const level = (recipe: Recipe): Recipe =>
      path === "drive.kind"
        ? withPart(recipe, "drive", settingAt(model, "drive"))
        : withSetting(recipe, path, settingAt(model, path));
    edit(mapRecipes(draft, (recipe) => (settingAt(recipe, "drive") ? level(recipe) : recipe)));
  };
  const isHidden = (path: string): boolean =>
    !/^drive(\.|$)/.test(path) || path === "drive.file" || [...OWN_TO_A_CLIP, ...differing].includes(path);
  return (
    <div className="space-y-3 border-line border-t pt-4">
      {!differing.includes("drive.kind") && (
        <SchemaForm
          compact
          schema={driveRecipeSchema}
          value={model}
          hidden={isHidden}
          folded={(path) => RARELY_USED.has(path)}
          onChange={(next) => edit(mapRecipes(draft, sameChange(model, next)))}
        />
      )}
      {differing.map((path) => (
        <Differs
          key={path}
          title={settingLabel(model, path).title}
          values={distinctValues(driven, path)}
          unify={() => unify(path)}
        />
      ))}
    </div>
  );
}

/** The scenario's own settings, where all its clips agree. */
function ScenarioSettings({ recipes }: { recipes: Recipe[] }): ReactNode {
  const { draft, edit } = useDesign();
  const model = recipes.find((recipe) => recipe.scenario !== undefined);
  const differing = useMemo(
    () => (model ? differingPaths(recipes.filter(({ scenario }) => scenario === model.scenario)) : []),
    [recipes, model],
  );
  const schema = SCENARIOS.find(({ name }) => name === model?.scenario)?.schema;
  if (!model || !schema) return null;
  const elsewhere = [
    "seconds",
    ...SCHEME_KEYS,
    ...OWN_TO_A_CLIP,
    ...differing.map((path) => path.replace(/\.kind$/, "")),
  ];
  return (
    <div className="border-line border-t pt-4">
      <SchemaForm
        compact
        schema={schema}
        value={model}
        hidden={(path) => elsewhere.includes(path)}
        folded={(path) => RARELY_USED.has(path)}
        onChange={(next) => edit(mapRecipes(draft, sameChange(model, next)))}
      />
    </div>
  );
}

function Camera(): ReactNode {
  const { draft, edit } = useDesign();
  const [previewing, setPreviewing] = useState(false);
  const own = draft.conditions.filter(({ view }) => view !== null);
  const unify = (): void => edit({ ...draft, conditions: draft.conditions.map((each) => ({ ...each, view: null })) });
  const toggle = (
    <Button size="small" aria-expanded={previewing} onClick={() => setPreviewing(!previewing)}>
      {previewing ? "Hide the clip" : "Show a clip"}
    </Button>
  );
  return (
    <Card title="Picture" description="How every clip is filmed." actions={toggle}>
      <Editable>
        <PictureForm value={draft.view} onChange={(view) => edit({ ...draft, view })} />
        {own.length > 0 && (
          <Differs title="Conditions with their own camera" values={own.map(({ name }) => name)} unify={unify} />
        )}
      </Editable>
      {previewing && (
        <figure className="space-y-2">
          <figcaption className="text-muted text-xs">
            {typicalCondition(draft).name}, with what participants are not shown
          </figcaption>
          <ClipPreview recipe={itemAt(typicalCondition(draft).clips, 0)} view={draft.view} />
        </figure>
      )}
    </Card>
  );
}

export function Essentials(): ReactNode {
  const { draft } = useDesign();
  const recipes = useMemo(() => allRecipes(draft), [draft]);
  // A video has no settings, and no camera.
  if (recipes.length === 0 && hasVideo(draft)) return <Families />;
  const noun = hasVideo(draft) ? "simulated clip" : "clip";
  return (
    <>
      <Families />
      <EditCard
        title={`All ${noun}s`}
        description={`A change here is made in every ${noun}, the practice clips and the benchmark included.`}
      >
        <div className="grid grid-cols-[repeat(auto-fill,minmax(8.5rem,1fr))] items-start gap-3 empty:hidden">
          {Object.entries(COMMON).map(([path, title]) => (
            <CommonNumber key={path} {...{ recipes, path, title }} />
          ))}
        </div>
        {recipes.length === 0 && (
          <p className="text-muted text-sm">There are no clips yet. Add them under Conditions.</p>
        )}
        <Track recipes={recipes} />
        <ScenarioSettings recipes={recipes} />
      </EditCard>
      <Camera />
    </>
  );
}
