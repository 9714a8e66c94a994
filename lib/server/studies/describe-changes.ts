import { differingSettings, type Recruitment } from "@/lib/protocol/recruitment";
import type { Study } from "./study";

interface StudyChanges {
  title?: string;
  protocol?: unknown;
  /** A sentence for each setting of the analysis plan that changed. */
  planChanges?: string[];
  recruitment?: Recruitment;
  archived?: boolean;
}

type Settings = Required<Recruitment>;

const changeOf = (what: string) => (value: unknown) => `${value === null ? "Removed" : "Changed"} the ${what}.`;

// Codes and addresses are not quoted: an address can hold a service's secret, and the log outlives the study.
const RECRUITMENT: { [Key in keyof Settings]: (value: Settings[Key]) => string } = {
  service: (service) =>
    `Set recruitment to ${{ none: "a plain link", prolific: "Prolific", sona: "SONA", other: "another service" }[service]}.`,
  idParameter: (name) => `Set the link's id parameter to "${name}".`,
  completionCode: changeOf("completion code"),
  returnUrl: changeOf("return address"),
  noConsentUrl: changeOf("address for those who decline"),
  unsuitableDeviceUrl: changeOf("address for unsuitable devices"),
  screenedOutUrl: changeOf("address for those who are screened out"),
  invitationOnly: (only) => (only ? "Made the study invitation-only." : "Let people join without an invitation."),
  targetSessions: (target) =>
    target === null ? "Removed the target." : `Set the target number of sessions to ${target}.`,
  abandonAfterMinutes: (minutes) => `Set the time for which a silent session keeps its place to ${minutes} min.`,
};

function recruitmentChanges(before: Recruitment, after: Recruitment): string[] {
  const settings: Settings = { ...after, screenedOutUrl: after.screenedOutUrl ?? null };
  const describe = <Key extends keyof Settings>(key: Key): string => RECRUITMENT[key](settings[key]);
  return differingSettings(before, after).map(describe);
}

function archiveChange({ archivedAt, status }: Study, archived: boolean | undefined): string | false {
  if (archived === undefined || archived === (archivedAt !== null)) return false;
  if (!archived) return "Restored the study.";
  return status === "open" ? "Closed and archived the study." : "Archived the study.";
}

/** For the audit log: a sentence for each thing that the changes really do to the study as it was. */
export function describeChanges(study: Study, changes: StudyChanges): string {
  const { title = study.title, protocol, planChanges = [], recruitment = study.recruitment, archived } = changes;
  const sentences = [
    title !== study.title && `Renamed the study from "${study.title}" to "${title}".`,
    protocol !== undefined && "Saved the draft protocol.",
    planChanges.length > 0 && `Changed the analysis plan. ${planChanges.join(" ")}`,
    ...recruitmentChanges(study.recruitment, recruitment),
    archiveChange(study, archived),
  ];
  return sentences.filter(Boolean).join(" ") || "Saved the study with no change.";
}
