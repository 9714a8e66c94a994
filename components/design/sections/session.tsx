import type { ReactNode } from "react";
import { useState } from "react";
import { FormView } from "@/components/forms/faulty-fields";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { CheckboxField } from "@/components/ui/field";
import { itemAt } from "@/lib/arrays";
import { allRecipes, anotherClip } from "@/lib/design/bulk-edits";
import { withInstructionsInStep } from "@/lib/design/method";
import { newBenchmark, typicalClip } from "@/lib/design/special-conditions";
import { methodOf } from "@/lib/methods";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import type { ClipSource } from "@/lib/protocol/video-clip";
import { withSetting } from "@/lib/setting-paths";
import { ClipsEditor, DoneButton } from "../clips-editor";
import { Editable, EditButton, EditCard, FIELD_GRID, NumberSetting, Problems, useSetting } from "../controls";
import { describeClip } from "../describe-clip";
import { useDesign } from "../design-context";
import { ConditionList } from "./conditions";

const { repeats, breakEvery, seed, benchmark } = protocolSchema.shape;
const MOST_PRACTICE_CLIPS = 10;

function ClipRow({ at, name, children }: { at: string; name: string; children?: ReactNode }): ReactNode {
  const { draft, readOnly } = useDesign();
  const { value, onChange } = useSetting<ClipSource>(at);
  const [opened, setOpened] = useState(false);
  const verb = readOnly ? "Watch" : "Watch and edit";
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-1.5">
      <div className="min-w-44 flex-1">
        <p className="font-medium text-sm">{name}</p>
        <p className="text-muted text-xs">{describeClip(value)}</p>
        <Problems at={at} within />
      </div>
      <div className="flex gap-1">
        <Button size="small" aria-label={`${verb} ${name}`} onClick={() => setOpened(true)}>
          {verb}
        </Button>
        {children}
      </div>
      {opened && (
        <Dialog wide title={name} onClose={() => setOpened(false)}>
          <FormView name={name}>
            <ClipsEditor clips={[value]} most={1} view={draft.view} onChange={(clips) => onChange(itemAt(clips, 0))} />
          </FormView>
          <DoneButton />
        </Dialog>
      )}
    </div>
  );
}

function Practice(): ReactNode {
  const { draft, edit } = useDesign();
  const { practice } = draft;
  const add = (): void =>
    edit({ ...draft, practice: [...practice, anotherClip(allRecipes(draft), practice.at(-1) ?? typicalClip(draft))] });
  return (
    <Card title="Practice" description="Shown first, and can be watched again. Its ratings are never analysed.">
      {[...practice.keys()].map((index) => (
        <ClipRow key={index} at={`practice.${index}`} name={`Practice clip ${index + 1}`}>
          <EditButton
            variant="quiet"
            aria-label={`Remove practice clip ${index + 1}`}
            onClick={() => edit({ ...draft, practice: practice.toSpliced(index, 1) })}
          >
            Remove
          </EditButton>
        </ClipRow>
      ))}
      <EditButton disabled={practice.length >= MOST_PRACTICE_CLIPS} onClick={add}>
        Add a practice clip
      </EditButton>
    </Card>
  );
}

function AnnouncedBenchmark(): ReactNode {
  const { draft, edit } = useDesign();
  const toggle = (): void =>
    edit(withInstructionsInStep(draft, { ...draft, benchmark: draft.benchmark ? null : newBenchmark(draft) }));
  return (
    <Card
      title="Announced benchmark"
      description="The true drive, shown as such, for participants to compare the other clips with."
    >
      {!methodOf(draft).announcesBenchmark && !draft.benchmark ? (
        <p className="text-muted text-sm">Only the single-clip method has one.</p>
      ) : (
        <Editable>
          <CheckboxField label="Show an announced benchmark" checked={draft.benchmark !== null} onChange={toggle} />
          {draft.benchmark && draft.practice.length > 0 && (
            <CheckboxField
              label="Also show it before the first practice clip"
              checked={draft.benchmark.beforePractice ?? false}
              onChange={() =>
                edit(withSetting(draft, "benchmark.beforePractice", draft.benchmark?.beforePractice ? undefined : true))
              }
            />
          )}
          <Problems at="benchmark" />
          {draft.benchmark && (
            <div className={FIELD_GRID}>
              <NumberSetting
                at="benchmark.every"
                title="First, and again after every"
                unit="trials"
                schema={benchmark.unwrap().unwrap().shape.every}
              />
            </div>
          )}
        </Editable>
      )}
      {draft.benchmark && <ClipRow at="benchmark.recipe" name="Benchmark clip" />}
    </Card>
  );
}

export function SessionSection(): ReactNode {
  return (
    <>
      <EditCard title="Order" description="Each participant gets an order of their own, balanced across participants.">
        <div className={FIELD_GRID}>
          <NumberSetting
            at="repeats"
            schema={repeats}
            title="Repeats"
            unit="trials"
            description="Shown again at the end, to measure each rater's consistency."
          />
          <NumberSetting
            at="breakEvery"
            schema={breakEvery}
            title="Offer a break after every"
            unit="trials"
            description="Empty is no breaks."
          />
          <NumberSetting
            at="seed"
            schema={seed}
            title="Seed of the orders"
            description="Another number deals other orders."
          />
        </div>
      </EditCard>
      <Practice />
      <AnnouncedBenchmark />
      <Card
        title="Hidden benchmark"
        description="The true drive, rated like any other clip. It shows what a perfect clip scores."
      >
        <ConditionList roles={["hidden-benchmark"]} adding={{ "hidden-benchmark": "Add a hidden benchmark" }} />
      </Card>
    </>
  );
}
