import type { ReactNode } from "react";
import { CheckboxField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { takesFeedback, withInstructionsInStep } from "@/lib/design/method";
import { unusedName } from "@/lib/design/special-conditions";
import { scalesSetAside } from "@/lib/design/switch-method";
import { METHODS, methodOf } from "@/lib/methods";
import { protocolSchema } from "@/lib/methods/protocol-schema";
import { firstValueOf } from "@/lib/protocol/scale-values";
import type { Scale } from "@/lib/protocol/scales";
import { firstValueSchema, isBipolar } from "@/lib/protocol/scales";
import type { Protocol } from "@/lib/protocol/schema";
import { withSetting } from "@/lib/setting-paths";
import { Choice, EditButton, EditCard, LinesSetting, NumberSetting, TextSetting, useSetting } from "../controls";
import { useDesign } from "../design-context";
import { ItemList } from "../item-list";
import { AdaptiveTracks } from "./adaptive";

const CONTINUOUS = { levels: "Three levels: Poor, Ok, Good", slider: "A slider", off: "Off" };
const MOST_SCALES = 6;

function ScaleFields({ scale, at }: { scale: Scale; at: string }): ReactNode {
  const bipolar = useSetting<boolean | undefined>(`${at}.bipolar`);
  const order =
    scale.kind === "choice"
      ? "For the first clip, then the second."
      : `One to a line${isBipolar(scale) ? "" : ", worst first"}. Stored as ${[0, 1, 2].map((step) => firstValueOf(scale) + step).join(", ")}…`;
  // Left out where that means the same, so that ticking and unticking makes no new version.
  const toggle = (): void => {
    const unmarked = isBipolar(withSetting(scale, "bipolar", undefined));
    bipolar.onChange(isBipolar(scale) ? (unmarked ? false : undefined) : true);
  };
  return (
    <div className="grid items-start gap-x-4 gap-y-3 sm:grid-cols-2">
      <div className="space-y-3">
        <TextSetting at={`${at}.name`} title="Name" />
        <TextSetting at={`${at}.question`} title="Question" rows={2} />
        <TextSetting at={`${at}.id`} title="Column in exports" />
        {scale.kind !== "choice" && (
          <CheckboxField
            label="Neither end is better"
            hint="For a judgement, such as which car won."
            checked={isBipolar(scale)}
            onChange={toggle}
          />
        )}
      </div>
      {scale.kind === "slider" ? (
        <div className="space-y-3">
          <TextSetting at={`${at}.low`} title="Label at 0" />
          <TextSetting at={`${at}.high`} title="Label at 100" />
        </div>
      ) : (
        <div className="space-y-3">
          <LinesSetting at={`${at}.labels`} title="Labels" description={order} />
          {"firstValue" in scale && (
            <NumberSetting at={`${at}.firstValue`} schema={firstValueSchema} title="The first label is stored as" />
          )}
        </div>
      )}
    </div>
  );
}

function Scales(): ReactNode {
  const { draft, edit, left } = useDesign();
  const { scales } = draft;
  const setAside = scalesSetAside(draft, left).map(({ name, question }) => `scale “${name}” (${question})`);
  const add = (scale: Scale): void => {
    const taken = scales.map(({ id }) => id);
    edit({ ...draft, scales: [...scales, { ...scale, id: unusedName(scale.id, taken, "") }] });
  };
  return (
    <EditCard title="Scales" description="Asked after each trial. Attention clips are judged on the first scale.">
      {setAside.length > 0 && (
        <Notice tone="warning">
          This method asks another kind of question, so it leaves out your {setAside.join(" and ")}. Switching back
          before you leave this page restores that.
        </Notice>
      )}
      <ItemList<Scale> at="scales" noun="Scale">
        {(scale, at) => <ScaleFields scale={scale} at={at} />}
      </ItemList>
      <div className="flex flex-wrap gap-2 empty:hidden">
        {Object.entries(methodOf(draft).scales.ready).map(([title, scale]) => (
          <EditButton key={title} disabled={scales.length >= MOST_SCALES} onClick={() => add(scale)}>
            Add: {title}
          </EditButton>
        ))}
      </div>
    </EditCard>
  );
}

export function MethodAndScales(): ReactNode {
  const { draft, edit, chooseMethod } = useDesign();
  const continuous = useSetting<Protocol["continuous"]>("continuous");
  return (
    <>
      <EditCard
        title="Method"
        description="Switching adapts the scales, the continuous feedback, the benchmark and any instructions that you have not rewritten."
      >
        <div role="radiogroup" aria-label="Method" className="grid gap-2 sm:grid-cols-2">
          {METHODS.map(({ name: method, words }) => (
            <div
              key={method}
              className="rounded-md border border-line *:p-3 has-checked:border-accent has-checked:bg-accent-soft"
            >
              <CheckboxField
                type="radio"
                name="method"
                label={<span className="font-medium">{words.title}</span>}
                hint={words.description}
                checked={draft.method === method}
                onChange={() => chooseMethod(method)}
              />
            </div>
          ))}
        </div>
        <div className="grid gap-4 empty:hidden sm:grid-cols-2">
          {methodOf(draft).settings?.map(({ key, ...labels }) => (
            <NumberSetting key={key} at={key} schema={protocolSchema.shape[key]} {...labels} />
          ))}
          {(takesFeedback(draft) || continuous.fault) && (
            <Choice
              {...continuous}
              title="Continuous feedback, while a clip plays"
              options={CONTINUOUS}
              onChange={(next) => edit(withInstructionsInStep(draft, { ...draft, continuous: next }))}
            />
          )}
        </div>
        <CheckboxField
          label="Offer a comment box after each trial"
          checked={draft.comments}
          onChange={() => edit({ ...draft, comments: !draft.comments })}
        />
      </EditCard>
      <AdaptiveTracks />
      <Scales />
    </>
  );
}
