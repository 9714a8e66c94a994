import type { ReactNode } from "react";
import { CheckboxField } from "@/components/ui/field";
import { levelsOf, listFactors } from "@/lib/design/factors";
import { withGroupsBy, withMembership, withNewGroup, withoutGroup } from "@/lib/design/groups";
import { conditionsIn } from "@/lib/protocol/groups";
import { type Group, MOST_GROUPS } from "@/lib/protocol/schema";
import { EditButton, EditCard, Problems, TextSetting, useSetting } from "../controls";
import { useDesign } from "../design-context";
import { ConditionTable } from "./condition-table";

function GroupFields({ group, index }: { group: Group; index: number }): ReactNode {
  const { draft, edit } = useDesign();
  const at = `groups.${index}`;
  const instructions = useSetting<string | undefined>(`${at}.instructions`);
  const hasOwn = group.instructions !== undefined;
  return (
    <fieldset aria-label={`Group ${index + 1}`} className="min-w-0 space-y-3 rounded-md border border-line p-3">
      <div className="grid items-start gap-x-4 gap-y-2 sm:grid-cols-[16rem_1fr_auto]">
        <TextSetting at={`${at}.name`} title="Name of the group" />
        <div className="sm:mt-7">
          <CheckboxField
            label="Instructions of its own"
            checked={hasOwn}
            onChange={() => instructions.onChange(hasOwn ? undefined : draft.pages.instructions)}
          />
        </div>
        <EditButton
          variant="quiet"
          className="justify-self-start sm:mt-6"
          onClick={() => edit(withoutGroup(draft, index))}
        >
          Remove
        </EditButton>
      </div>
      {hasOwn && <TextSetting at={`${at}.instructions`} title="Instructions, in Markdown" rows={8} />}
      <Problems at={at} />
      <Problems at={`${at}.conditions`} />
    </fieldset>
  );
}

export function GroupsCard(): ReactNode {
  const { draft, edit } = useDesign();
  const { groups = [] } = draft;
  const dividing = listFactors(draft).filter(
    (factor) => levelsOf(factor).length > 1 && levelsOf(factor).length <= MOST_GROUPS,
  );
  const columns = groups.map((group, index) => {
    const held = new Set(conditionsIn(draft, group));
    const cell = (condition: number, name: string): ReactNode => (
      <input
        type="checkbox"
        aria-label={`${group.name} sees ${name}`}
        className="size-4 align-middle accent-accent"
        checked={held.has(condition)}
        onChange={({ target }) => edit(withMembership(draft, index, condition, target.checked))}
      />
    );
    return { header: group.name, cell };
  });
  return (
    <EditCard
      title="Groups"
      description="Each participant is assigned to one group at random, in equal numbers, and sees only its conditions. They are never told which."
    >
      {[...groups.entries()].map(([index, group]) => (
        <GroupFields key={index} group={group} index={index} />
      ))}
      <Problems at="groups" />
      <div className="flex flex-wrap gap-2 empty:hidden">
        <EditButton disabled={groups.length >= MOST_GROUPS} onClick={() => edit(withNewGroup(draft))}>
          {groups.length > 0 ? "Add a group" : "Add two groups"}
        </EditButton>
        {groups.length === 0 &&
          dividing.map((factor) => (
            <EditButton key={factor.name} onClick={() => edit(withGroupsBy(draft, factor))}>
              <span className="truncate">A group for each {factor.name}</span>
            </EditButton>
          ))}
      </div>
      {groups.length > 0 && <ConditionTable caption="Groups" columns={columns} />}
    </EditCard>
  );
}
