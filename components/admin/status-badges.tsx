import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/notice";
import type { Stage, StudyStatus } from "@/lib/protocol/stage";

export const STAGE_LABELS: Record<Stage, string> = { pilot: "Pilot", live: "Live", simulated: "Simulated" };

const STATUSES: Record<StudyStatus, { label: string; tone: Tone }> = {
  draft: { label: "Draft", tone: "neutral" },
  opening: { label: "Opening", tone: "info" },
  open: { label: "Open", tone: "good" },
  closed: { label: "Closed", tone: "neutral" },
};

interface StatusBadgeProps {
  status: StudyStatus;
  stage: Stage | null;
  isExample: boolean;
}

export function StatusBadge({ status, stage, isExample }: StatusBadgeProps): ReactNode {
  if (isExample) return <Badge tone="warning">Simulated</Badge>;
  const { label, tone } = STATUSES[status];
  if (status !== "open" || stage === null) return <Badge tone={tone}>{label}</Badge>;
  return <Badge tone={stage === "live" ? tone : "warning"}>{`${label}: ${stage}`}</Badge>;
}
