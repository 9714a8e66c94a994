"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useState } from "react";
import { CheckboxField, InputField, SelectField } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { NumberField, submittedNumber } from "@/components/ui/number-field";
import { ApiError, api } from "@/lib/browser/api";
import type { Recruitment } from "@/lib/protocol/recruitment";
import { differingSettings, recruitmentSchema, SERVICE_NAMES } from "@/lib/protocol/recruitment";

type Service = Recruitment["service"];

const LABELS: Record<keyof Recruitment, string> = {
  service: "Service",
  idParameter: "Id parameter",
  completionCode: "Completion code",
  returnUrl: "Return address",
  noConsentUrl: "Return address without consent",
  unsuitableDeviceUrl: "Return address for an unsuitable device",
  screenedOutUrl: "Return address for those screened out",
  invitationOnly: "Admit only people with a single-use link",
  targetSessions: "Target number of sessions",
  abandonAfterMinutes: "Give a place out again after (minutes)",
};
const PROLIFIC_RETURN = "https://app.prolific.com/submissions/complete?cc=";

interface SavedProps {
  saved: Recruitment;
  /** The study can screen people out. */
  screens: boolean;
}

function Addresses({ service, saved, screens }: SavedProps & { service: Service }): ReactNode {
  const isProlific = service === "prolific";
  const example = isProlific
    ? `On Prolific, make a completion code for this outcome and use ${PROLIFIC_RETURN}CODE.`
    : "Optional. {id} is filled in.";
  const hints: Record<Service, string> = {
    none: "Optional. {code} is filled in.",
    prolific: "{code} is filled in with the completion code.",
    sona: "Paste SONA's client-side completion URL, with {id} in place of the XXXX after survey_code=.",
    other: "Optional. {id} and {code} are filled in.",
  };
  const kept = service === saved.service ? saved : undefined;
  return (
    <>
      <InputField
        label={LABELS.returnUrl}
        hint={hints[service]}
        name="returnUrl"
        required={service === "sona"}
        defaultValue={kept ? (kept.returnUrl ?? "") : isProlific ? `${PROLIFIC_RETURN}{code}` : ""}
      />
      <InputField
        label={LABELS.noConsentUrl}
        hint={`Also for those who withdraw, or find the study full or closed. ${example}`}
        name="noConsentUrl"
        defaultValue={kept?.noConsentUrl ?? ""}
      />
      <InputField
        label={LABELS.unsuitableDeviceUrl}
        hint={example}
        name="unsuitableDeviceUrl"
        defaultValue={kept?.unsuitableDeviceUrl ?? ""}
      />
      {(screens || saved.screenedOutUrl) && (
        <InputField
          label={LABELS.screenedOutUrl}
          hint={`${example} Left empty, they get the address without consent.`}
          name="screenedOutUrl"
          defaultValue={kept?.screenedOutUrl ?? ""}
        />
      )}
    </>
  );
}

function RecruitmentFields({
  saved,
  groups,
  screens,
  onInput,
}: SavedProps & { groups: number; onInput: () => void }): ReactNode {
  const [service, setService] = useState(saved.service);
  return (
    <div className="space-y-4" onInput={onInput}>
      <div className="grid gap-4 sm:grid-cols-2">
        <SelectField
          label={LABELS.service}
          name="service"
          value={service}
          onChange={(event) => setService(event.target.value as Service)}
        >
          {Object.entries(SERVICE_NAMES).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </SelectField>
        <InputField
          label={LABELS.completionCode}
          hint={
            service === "prolific"
              ? "The one that Prolific shows for this study."
              : "Left empty, each session gets its own."
          }
          name="completionCode"
          required={service === "prolific"}
          defaultValue={saved.completionCode ?? ""}
        />
        {(service === "sona" || service === "other") && (
          <InputField
            label={LABELS.idParameter}
            hint="The part of the link that carries a participant's id."
            name="idParameter"
            required
            defaultValue={saved.idParameter}
          />
        )}
      </div>
      <Addresses key={service} service={service} saved={saved} screens={screens} />
      <div className="grid gap-4 sm:grid-cols-2">
        <NumberField
          label={LABELS.targetSessions}
          hint={
            (service === "none"
              ? "No more than this are admitted live, and the study closes when they have finished. Empty is no limit."
              : "The service decides how many start. This only closes the study when so many have finished, and can stay empty.") +
            (groups > 1
              ? ` It is shared equally between the ${groups} groups. While one is short of its share, the study goes on past it.`
              : "")
          }
          name="targetSessions"
          schema={recruitmentSchema.shape.targetSessions}
          defaultValue={saved.targetSessions}
        />
        <NumberField
          label={LABELS.abandonAfterMinutes}
          hint="Of silence. Someone who comes back later can still finish."
          name="abandonAfterMinutes"
          schema={recruitmentSchema.shape.abandonAfterMinutes}
          required
          defaultValue={saved.abandonAfterMinutes}
        />
      </div>
      <CheckboxField label={LABELS.invitationOnly} name="invitationOnly" defaultChecked={saved.invitationOnly} />
    </div>
  );
}

function recruitmentFrom(fields: Record<string, string>, before: Recruitment): Recruitment {
  const text = (name: keyof Recruitment): string | null => fields[name]?.trim() || null;
  if (fields.service === "sona" && !text("returnUrl")?.includes("{id}"))
    throw new Error("SONA's return address needs {id}, or nobody will get their credit.");
  return {
    service: fields.service as Service,
    idParameter: text("idParameter") ?? before.idParameter,
    completionCode: text("completionCode"),
    returnUrl: text("returnUrl"),
    noConsentUrl: text("noConsentUrl"),
    unsuitableDeviceUrl: text("unsuitableDeviceUrl"),
    screenedOutUrl: text("screenedOutUrl") ?? undefined,
    invitationOnly: "invitationOnly" in fields,
    targetSessions: submittedNumber(fields.targetSessions),
    abandonAfterMinutes: submittedNumber(fields.abandonAfterMinutes) ?? before.abandonAfterMinutes,
  };
}

function describeSetting(recruitment: Recruitment, key: keyof Recruitment): string {
  const value = key === "service" ? SERVICE_NAMES[recruitment.service] : recruitment[key];
  return `“${LABELS[key]}” is ${typeof value === "boolean" ? (value ? "on" : "off") : (value ?? "empty")}`;
}

export function RecruitmentForm({
  studyId,
  saved,
  groups,
  screens,
}: SavedProps & { studyId: string; groups: number }): ReactNode {
  // What the fields were filled from. `saved` follows the server whenever the page refreshes, and they do not.
  const [base, setBase] = useState(saved);
  const [filled, setFilled] = useState({ values: saved, times: 0 });
  const [isSaved, setIsSaved] = useState(false);
  const router = useRouter();
  const params = { id: studyId };

  async function catchUp(mine: Recruitment): Promise<void> {
    const theirs = (await api("GET /studies/{id}", { params })).recruitment;
    const myChanges = Object.fromEntries(differingSettings(base, mine).map((key) => [key, mine[key]]));
    router.refresh();
    setBase(theirs);
    setFilled({ values: { ...theirs, ...myChanges }, times: filled.times + 1 });
    const theirChanges = differingSettings(base, theirs).map((key) => describeSetting(theirs, key));
    throw new Error(
      `Nothing was saved, because the settings were changed elsewhere after this page was loaded: ${theirChanges.join("; ")}. The form has those settings with your own changes on top. Check it, and save again.`,
    );
  }

  async function save(fields: Record<string, string>): Promise<void> {
    const recruitment = recruitmentFrom(fields, base);
    setIsSaved(false);
    try {
      await api("PATCH /studies/{id}", { params, body: { recruitment, expectedRecruitment: base } });
    } catch (failure) {
      if (failure instanceof ApiError && failure.code === "recruitment-changed") return catchUp(recruitment);
      throw failure;
    }
    setBase(recruitmentSchema.parse(recruitment));
    setIsSaved(true);
  }

  return (
    <Form submitLabel="Save recruitment" onSubmit={save}>
      <RecruitmentFields
        key={filled.times}
        saved={filled.values}
        groups={groups}
        screens={screens}
        onInput={() => setIsSaved(false)}
      />
      {isSaved && <Notice tone="good">Saved. It applies at once, and makes no new version.</Notice>}
    </Form>
  );
}
