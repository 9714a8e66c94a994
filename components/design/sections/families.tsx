import { type ReactNode, useState } from "react";
import { FormView } from "@/components/forms/faulty-fields";
import { TypedInput } from "@/components/forms/typed-input";
import { Card } from "@/components/ui/card";
import { itemAt } from "@/lib/arrays";
import {
  type Family,
  type FamilySettings,
  levelPaths,
  listFamilies,
  withFamilySettings,
  withLevels,
} from "@/lib/design/families";
import { InputError } from "@/lib/input-error";
import type { Protocol } from "@/lib/protocol/schema";
import { familySettings } from "@/lib/results/analysis-plan/applied";
import { AnalysisNote, useLiveRatings } from "../analysis-note";
import { Choice, Editable, Problems } from "../controls";
import { useDesign } from "../design-context";
import { Paged } from "../paged";
import { recipeField, settingLabel } from "../setting-label";
import { ValuesInput } from "../values-input";

const DIRECTIONS = { falling: "Fall", rising: "Rise" };

function Levels({ family }: { family: Family }): ReactNode {
  const { draft, edit } = useDesign();
  // Each keystroke starts from the design as it was on entering the field, so half-typed lists destroy nothing.
  const [entered, setEntered] = useState<Protocol | null>(null);
  const members = entered?.conditions.filter((condition) => condition.family === family.name) ?? family.members;
  const clip = itemAt(itemAt(members, 0).clips, 0);
  const paths = levelPaths(members);
  const titles = paths.map((path) => settingLabel(clip, path).title.toLowerCase());
  return (
    <fieldset
      disabled={paths.length === 0}
      className="min-w-0"
      onFocus={() => setEntered(draft)}
      onBlur={() => setEntered(null)}
    >
      <ValuesInput
        title="Levels"
        unit={titles.join(" and ")}
        description={paths.length === 0 ? "These are not one setting of the clips. Change them under Conditions." : ""}
        valueUnit={paths[0] && settingLabel(clip, paths[0]).unit}
        schemas={paths.flatMap((path) => recipeField(clip, path)?.schema ?? [])}
        value={[...new Set(family.members.flatMap(({ level }) => level ?? []))]}
        onChange={(levels) => edit(withLevels(entered ?? draft, family.name, levels))}
      />
    </fieldset>
  );
}

function FamilyRow({ family, taken }: { family: Family; taken: readonly Family[] }): ReactNode {
  const { draft, edit } = useDesign();
  const change = (changes: Partial<FamilySettings>): void => edit(withFamilySettings(draft, family.name, changes));
  const live = useLiveRatings();
  const isRated = live?.families.includes(family.name) ?? false;
  const shown = isRated ? familySettings({ protocol: draft, analysis: live?.analysis }, family.name) : family;
  const readName = (text: string): string => {
    const name = text.trim();
    if (name === "") throw new InputError("Give a name");
    if (taken.some((other) => other !== family && other.name === name))
      throw new InputError("Another family has this name");
    return name;
  };
  return (
    <fieldset
      aria-label={`Family ${family.name}`}
      className="grid min-w-0 grid-cols-2 items-start gap-3 border-line max-sm:rounded-md max-sm:border max-sm:p-3 sm:grid-cols-[2fr_3fr_6rem_5rem] max-sm:[&>:nth-child(-n+2)]:col-span-full"
    >
      <TypedInput
        title="Family"
        value={family.name}
        read={readName}
        write={String}
        onChange={(name) => change({ name })}
      />
      <Levels family={family} />
      <fieldset disabled={isRated} className="contents">
        <TypedInput
          title="Unit"
          value={shown.unit}
          read={(text) => text.trim()}
          write={String}
          onChange={(unit) => change({ unit })}
        />
        <Choice
          title="Ratings"
          options={DIRECTIONS}
          value={shown.direction}
          onChange={(direction) => change({ direction })}
        />
      </fieldset>
      <Problems at={`families.${draft.families.findIndex(({ name }) => name === family.name)}`} within />
    </fieldset>
  );
}

export function Families(): ReactNode {
  const families = listFamilies(useDesign().draft);
  return (
    <Card
      title="Levels"
      description="A family is conditions that differ in one number, their level. List the levels to test, and say whether ratings should fall or rise as the level grows."
    >
      {families.length === 0 && (
        <p className="text-muted text-sm">No condition has a family. Make a grid of factors under Conditions.</p>
      )}
      {families.length > 0 && <AnalysisNote what="units and directions" fields={["units", "directions"]} />}
      <Paged noun="families" items={families} perPage={8} textOf={({ name }) => name}>
        {(shown) => (
          <Editable className="space-y-3">
            {shown.map(({ item, index }) => (
              <FormView key={index} name={`“${item.name}”`}>
                <FamilyRow family={item} taken={families} />
              </FormView>
            ))}
          </Editable>
        )}
      </Paged>
    </Card>
  );
}
