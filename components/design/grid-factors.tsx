import type { ReactNode } from "react";
import type { SchemaField } from "@/components/forms/fields";
import { pluginsFor } from "@/components/recipe/known-schema";
import { CheckboxField } from "@/components/ui/field";
import { CAMERA_KINDS, type View } from "@/lib/clip/view";
import { OWN_TO_A_CLIP } from "@/lib/design/bulk-edits";
import { CAMERA_PATH } from "@/lib/design/factors";
import type { Factor } from "@/lib/design/grid";
import { keyFilling, withKind } from "@/lib/design/grid";
import { listSettings } from "@/lib/design/settings";
import { titleFromKey } from "@/lib/plain-words";
import type { FactorValue } from "@/lib/protocol/schema";
import type { PartRole } from "@/lib/replication/parts";
import { PARTS, replayOf } from "@/lib/replication/parts";
import type { Recipe } from "@/lib/replication/recipe";
import { settingAt } from "@/lib/setting-paths";
import { recipeField, settingLabel } from "./setting-label";
import { ValuesInput } from "./values-input";

export interface FactorOption {
  title: string;
  /** The base's own. */
  value: FactorValue;
  /** For a kind, a word or a switch, all that it can be. */
  choices?: FactorValue[];
  /** For a number, its declaration in each part that has it. */
  fields: SchemaField[];
}

const ROLES = Object.keys(PARTS) as PartRole[];

/** What can be varied, by path: the camera, each part's kind, and the numbers and switches of the kinds that are in the grid. */
export function factorOptions(base: Recipe, factors: readonly Factor[], view: View | null): Map<string, FactorOption> {
  const options = new Map<string, FactorOption>();
  if (view) options.set(CAMERA_PATH, { title: "Camera", value: view.camera.kind, choices: CAMERA_KINDS, fields: [] });
  const variants: Recipe[] = [];
  const plugins = pluginsFor(base);
  const drive = settingAt(base, "drive.kind");
  for (const role of ROLES.filter((each) => recipeField(base, each))) {
    const choices = [...PARTS[role], ...(role === "blender" ? plugins : [])]
      .map(({ kind }) => kind)
      .filter((kind) => (replayOf({ kind })?.drive ?? drive) === drive && withKind(base, role, kind, plugins));
    const value = String(settingAt(base, `${keyFilling(base, role)}.kind`) ?? choices[0]);
    options.set(`${role}.kind`, { title: settingLabel(base, role).title, value, choices, fields: [] });
    const chosen = factors.find(({ path }) => path === `${role}.kind`)?.values ?? [];
    variants.push(...chosen.flatMap((kind) => withKind(base, role, String(kind), plugins) ?? []));
  }
  for (const recipe of [...variants, base]) {
    for (const [path, value] of listSettings(recipe)) {
      const field = recipeField(recipe, path);
      if (!field || OWN_TO_A_CLIP.includes(path)) continue;
      const choices = field.type === "enum" ? field.values : field.type === "boolean" ? [false, true] : undefined;
      if (!choices && typeof value !== "number") continue;
      const group = settingLabel(recipe, path.replace(/\..*/, "")).title;
      const fields = [...(options.get(path)?.fields ?? []), field];
      // One key can have a title in each kind, as the two thresholds do.
      const name = fields.every(({ title }) => title === field.title)
        ? field.title
        : titleFromKey(path.replace(/.*\./, ""));
      const title = `${path.includes(".") ? group : "Clip"}: ${name.toLowerCase()}`;
      options.set(path, { title, value: value as FactorValue, fields, choices });
    }
  }
  return new Map([...options].sort(([, a], [, b]) => a.title.localeCompare(b.title)));
}

interface FactorValuesProps {
  path: string;
  option: FactorOption;
  values: FactorValue[];
  onChange: (values: FactorValue[]) => void;
}

export function FactorValues({ path, option: { choices, fields }, values, onChange }: FactorValuesProps): ReactNode {
  if (!choices) {
    return (
      <ValuesInput
        title="Values"
        path={path}
        unit={[...new Set(fields.map(({ unit }) => unit))].join(" or ")}
        schemas={fields.map(({ schema }) => schema)}
        value={values as number[]}
        onChange={onChange}
      />
    );
  }
  return (
    <fieldset>
      <legend className="mb-2 font-medium text-xs">Values</legend>
      <div className="flex flex-wrap gap-x-4 gap-y-1">
        {choices.map((choice) => (
          <CheckboxField
            key={String(choice)}
            label={typeof choice === "boolean" ? (choice ? "on" : "off") : choice}
            checked={values.includes(choice)}
            onChange={() => onChange(choices.filter((other) => values.includes(other) !== (other === choice)))}
          />
        ))}
      </div>
    </fieldset>
  );
}
