import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/notice";
import type { ScreenOutReason } from "@/lib/protocol/clearance";
import { TRIAL_FLAGS, type TrialFlag } from "@/lib/protocol/flags";
import type { Device } from "@/lib/protocol/session-state";
import type { Payment, SessionStatus } from "@/lib/results/stored";

const STATUS_TONES: Record<SessionStatus, Tone> = {
  finished: "good",
  unfinished: "info",
  withdrawn: "neutral",
  "screened-out": "neutral",
};

export const SCREEN_OUT_LABELS: Record<ScreenOutReason, string> = {
  ineligible: "Not eligible",
  overQuota: "Quota full",
  failedComprehension: "Failed the comprehension check",
  failedPractice: "Did not pass the driving practice",
};

export const PAYMENT_LABELS: Record<Payment, string> = {
  undecided: "Undecided",
  approved: "To pay",
  paid: "Paid",
  refused: "Not to be paid",
};

export function SessionBadges({ status, excluded }: { status: SessionStatus; excluded: boolean }): ReactNode {
  return (
    <span className="inline-flex flex-wrap gap-1">
      <Badge tone={STATUS_TONES[status]}>{status.replace("-", " ")}</Badge>
      {excluded && <Badge tone="error">excluded</Badge>}
    </span>
  );
}

export function FlagBadges({ counts }: { counts: Partial<Record<TrialFlag, number>> }): ReactNode {
  if (Object.keys(counts).length === 0) return null;
  return (
    <span className="inline-flex flex-wrap gap-1">
      {Object.entries(counts).map(([flag, count]) => (
        <span key={flag} title={TRIAL_FLAGS[flag as TrialFlag]}>
          <Badge tone="warning">{count > 1 ? `${flag} × ${count}` : flag}</Badge>
        </span>
      ))}
    </span>
  );
}

export function deviceText(device: Device | null): string {
  if (!device) return "Not checked";
  return `${device.browser}, ${device.width} × ${device.height} px${device.touch ? ", touch" : ""}${device.passed ? "" : " (unsuitable)"}`;
}
