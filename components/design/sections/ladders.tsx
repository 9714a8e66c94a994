import { type ReactNode, useState } from "react";
import { z } from "zod";
import { FormView } from "@/components/forms/faulty-fields";
import { FieldFault } from "@/components/forms/labelled";
import { NumberInput } from "@/components/forms/typed-input";
import { MOST_LADDER_LEVELS } from "@/lib/analysis/adaptive/ladder";
import { counted } from "@/lib/analysis/wording";
import { itemAt } from "@/lib/arrays";
import { type LadderShape, ladderLevels, withLadder } from "@/lib/design/adaptive";
import { type Family, levelPaths, listFamilies } from "@/lib/design/families";
import { EditButton } from "../controls";
import { useDesign } from "../design-context";
import { Paged } from "../paged";
import { recipeField } from "../setting-label";

const USUAL = { levels: 13, clips: 4 };
const LEVELS = z.int().min(2).max(MOST_LADDER_LEVELS);
const CLIPS = z.int().min(1).max(50);

function describeLadder({ members, unit }: Family): string {
  const range = (values: number[]): string => [...new Set([Math.min(...values), Math.max(...values)])].join(" to ");
  const clips = range(members.map((member) => member.clips.length));
  const levels = `${range(members.map(({ level }) => level ?? 0))} ${unit}`.trim();
  return `${counted(members.length, "level")} (${levels}), with ${clips} ${clips === "1" ? "clip" : "clips"} at each`;
}

function LadderMaker({ family, path }: { family: Family; path: string }): ReactNode {
  const { draft, edit } = useDesign();
  const { name, members, unit } = family;
  const present = members.map(({ level }) => level ?? 0);
  const [shape, setShape] = useState({ lowest: Math.min(...present), highest: Math.max(...present), ...USUAL });
  const setting = recipeField(itemAt(itemAt(members, 0).clips, 0), path)?.schema ?? z.number();
  const input = (key: keyof LadderShape, title: string, schema: z.ZodType, own?: string): ReactNode => (
    <NumberInput
      title={title}
      unit={own}
      schema={schema}
      value={shape[key]}
      onChange={(value) => setShape({ ...shape, [key]: value ?? shape[key] })}
    />
  );
  const rises = shape.lowest < shape.highest;
  const make = (): void => {
    const whole = !ladderLevels(shape).every((level) => setting.safeParse(level).success);
    edit(withLadder(draft, name, ladderLevels(shape, whole), shape.clips));
  };
  return (
    <>
      <div className="grid grid-cols-2 items-start gap-3 sm:grid-cols-4">
        {input("lowest", "Lowest", setting, unit)}
        {input("highest", "Highest", setting, unit)}
        {input("levels", "Levels", LEVELS)}
        {input("clips", "Clips at each", CLIPS)}
      </div>
      {!rises && <FieldFault>The highest level must be above the lowest.</FieldFault>}
      <EditButton disabled={!rises} onClick={make}>
        Make this ladder
      </EditButton>
    </>
  );
}

/** A family that holds every standard is matched to nothing, so only its standards need clips. */
function StandardsOnly({ family }: { family: Family }): ReactNode {
  const { draft, edit } = useDesign();
  const [clips, setClips] = useState(USUAL.clips);
  return (
    <>
      <div className="w-32">
        <NumberInput title="Clips at each" schema={CLIPS} value={clips} onChange={(next) => setClips(next ?? clips)} />
      </div>
      <EditButton onClick={() => edit(withLadder(draft, family.name, [], clips))}>
        Keep only the standards, with this many clips
      </EditButton>
    </>
  );
}

export function Ladders(): ReactNode {
  const { draft } = useDesign();
  const families = listFamilies(draft);
  const standards = draft.adaptive?.standards ?? [];
  return (
    <section className="space-y-3 border-line border-t pt-4">
      <h3 className="font-semibold text-sm">Ladders</h3>
      <p className="text-muted text-sm">
        A track can show only its family's levels, which should run from a flaw that nobody sees to one that everybody
        does. Making a ladder replaces them with levels in equal ratios, or in equal steps from 0.
      </p>
      <Paged noun="families" items={families} perPage={4} textOf={({ name }) => name}>
        {(shown) =>
          shown.map(({ item: family }) => {
            const [path] = levelPaths(family.members);
            const staysFixed =
              standards.length > 0 && standards.every((name) => family.members.some((member) => member.name === name));
            return (
              <FormView key={family.name} name={`Ladder of “${family.name}”`}>
                <fieldset
                  aria-label={`Ladder of ${family.name}`}
                  className="min-w-0 space-y-3 rounded-md border border-line p-3"
                >
                  <p className="text-sm">
                    <b className="font-semibold">{family.name}</b> now has {describeLadder(family)}.
                    {staysFixed && " It has no track of its own, so only its standards are shown."}
                    {!staysFixed &&
                      !path &&
                      " Its level is not one setting of its clips, so add levels under Conditions."}
                  </p>
                  {staysFixed ? <StandardsOnly family={family} /> : path && <LadderMaker family={family} path={path} />}
                </fieldset>
              </FormView>
            );
          })
        }
      </Paged>
    </section>
  );
}
