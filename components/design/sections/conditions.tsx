import dynamic from "next/dynamic";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { FormView } from "@/components/forms/faulty-fields";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Badge } from "@/components/ui/notice";
import { counted } from "@/lib/analysis/wording";
import { itemAt } from "@/lib/arrays";
import { withConditions } from "@/lib/design/families";
import { unusedName, withNewCondition } from "@/lib/design/special-conditions";
import { methodOf } from "@/lib/methods";
import type { Condition } from "@/lib/protocol/schema";
import { Arrangement } from "../arrangement/arrangement";
import { ConditionDialog, ROLE_TITLES } from "../condition-dialog";
import { EditButton, Problems } from "../controls";
import { describeClip } from "../describe-clip";
import { useDesign } from "../design-context";
import { GridDialog } from "../grid-dialog";
import { Paged } from "../paged";

const VideosDialog = dynamic(async () => (await import("../videos-dialog")).VideosDialog, { loading: () => null });

function describeClips({ clips, clipsShown }: Condition): string {
  const count = counted(clips.length, "clip");
  return clipsShown !== null && clipsShown < clips.length ? `${clipsShown} of ${count}` : count;
}

function ConditionRow({ index, open }: { index: number; open: (index: number) => void }): ReactNode {
  const { draft, edit, readOnly } = useDesign();
  const { conditions } = draft;
  const condition = itemAt(conditions, index);
  const { name, role, clips } = condition;
  const copy = (): void => {
    const taken = conditions.map((each) => each.name);
    edit({
      ...draft,
      conditions: conditions.toSpliced(index + 1, 0, { ...condition, name: unusedName(`${name} (copy)`, taken) }),
    });
    open(index + 1);
  };
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-1.5 py-2">
      <div className="min-w-56 flex-1">
        <p className="wrap-anywhere text-sm">
          <span className="mr-2 font-medium">{name}</span>
          {role !== "test" && <Badge>{ROLE_TITLES[role]}</Badge>}
        </p>
        <p className="text-muted text-xs">
          {describeClips(condition)} · {describeClip(itemAt(clips, 0), "scheme")}
        </p>
        <Problems at={`conditions.${index}`} within />
      </div>
      <div className="flex gap-1">
        <Button
          size="small"
          aria-label={`${readOnly ? "Watch" : "Watch and edit"} ${name}`}
          onClick={() => open(index)}
        >
          {readOnly ? "Watch" : "Watch and edit"}
        </Button>
        <EditButton variant="quiet" aria-label={`Copy ${name}`} onClick={copy}>
          Copy
        </EditButton>
        <EditButton
          variant="quiet"
          aria-label={`Remove ${name}`}
          disabled={conditions.length === 1}
          onClick={() => edit(withConditions(draft, conditions.toSpliced(index, 1)))}
        >
          Remove
        </EditButton>
      </div>
    </li>
  );
}

/** The conditions of some roles, or of all, each of which opens beside its clip. */
export function ConditionList({
  roles,
  adding,
}: {
  roles?: Condition["role"][];
  adding: Partial<Record<Condition["role"], string>>;
}): ReactNode {
  const { draft, edit } = useDesign();
  const [opened, setOpened] = useState<number | null>(null);
  const listed = [...draft.conditions.entries()].filter(([, { role }]) => !roles || roles.includes(role));
  const add = (role: Condition["role"]): void => {
    edit(withNewCondition(draft, role));
    if (role === "test") setOpened(draft.conditions.length);
  };
  return (
    <>
      {listed.length > 0 && (
        <Paged
          noun="conditions"
          items={listed}
          perPage={20}
          textOf={([, { name, family }]) => `${name} ${family ?? ""}`}
        >
          {(shown) => (
            <ul className="divide-y divide-line/70 border-line/70 border-y">
              {shown.map(({ item: [index] }) => (
                <ConditionRow key={index} index={index} open={setOpened} />
              ))}
            </ul>
          )}
        </Paged>
      )}
      <div className="flex flex-wrap gap-2 empty:hidden">
        {Object.entries(adding).map(([role, label]) => (
          <EditButton key={role} onClick={() => add(role as Condition["role"])}>
            {label}
          </EditButton>
        ))}
      </div>
      {opened !== null && opened < draft.conditions.length && (
        <FormView name={`“${itemAt(draft.conditions, opened).name}”`}>
          <ConditionDialog index={opened} onClose={() => setOpened(null)} />
        </FormView>
      )}
    </>
  );
}

export function Conditions(): ReactNode {
  return (
    <>
      <ConditionsCard />
      <Arrangement />
    </>
  );
}

function ConditionsCard(): ReactNode {
  const { draft } = useDesign();
  const isEmpty = draft.conditions.length === 0;
  const [makingGrid, setMakingGrid] = useState(false);
  const [addingVideos, setAddingVideos] = useState(false);
  const makers = (
    <>
      {!methodOf(draft).drivingIn && (
        <EditButton size="medium" onClick={() => setAddingVideos(true)}>
          Add videos
        </EditButton>
      )}
      <EditButton size="medium" onClick={() => setMakingGrid(true)}>
        Make a grid of factors
      </EditButton>
    </>
  );
  return (
    <Card title="Conditions" description="What is under test. Participants never see these names." actions={makers}>
      <Problems at="conditions" />
      {isEmpty && (
        <p className="text-muted text-sm">
          There are none yet. Add one here, make a grid, add videos of your game, or send a sweep's points from the{" "}
          <Link href="/admin/workbench" prefetch={false} className="link">
            workbench
          </Link>
          .
        </p>
      )}
      <ConditionList adding={{ test: "Add a condition", "hidden-benchmark": "Add a hidden benchmark" }} />
      {makingGrid && <GridDialog onClose={() => setMakingGrid(false)} />}
      {addingVideos && <VideosDialog onClose={() => setAddingVideos(false)} />}
    </Card>
  );
}
