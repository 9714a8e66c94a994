import { headers } from "next/headers";
import Link from "next/link";
import type { ReactNode } from "react";
import { BeforeLiveCard, NextStep } from "@/components/admin/advice";
import { SessionCountsView } from "@/components/admin/session-counts";
import { STAGE_LABELS } from "@/components/admin/status-badges";
import { StudyControls } from "@/components/admin/study-controls";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CopyField } from "@/components/ui/copy-field";
import { Facts } from "@/components/ui/facts";
import { LocalTime } from "@/components/ui/local-time";
import { Badge, Notice } from "@/components/ui/notice";
import { ProgressBar } from "@/components/ui/progress-bar";
import { Table } from "@/components/ui/table";
import { SaveStimuli } from "@/components/video-export/save-stimuli";
import { ExampleOverview } from "@/components/welcome/example-overview";
import { counted } from "@/lib/analysis/wording";
import { NO_CONDITIONS } from "@/lib/design/empty";
import { exampleKindOf } from "@/lib/design/example";
import { nextStep } from "@/lib/design/next-step";
import { faultsBeforeLive } from "@/lib/design/readiness";
import { translationGaps } from "@/lib/protocol/languages/coverage";
import { languageName } from "@/lib/protocol/languages/tags";
import { recruitmentLink } from "@/lib/protocol/recruitment";
import type { Protocol } from "@/lib/protocol/schema";
import { isAttentionCheck } from "@/lib/protocol/slots";
import { describeQueuePlace } from "@/lib/queue-place";
import { requireResearcher, requireStudy } from "@/lib/server/accounts/page-access";
import type { StudyPageProps } from "@/lib/server/http/page-query";
import { factsOf } from "@/lib/server/protocols/stored";
import { fillStatus } from "@/lib/server/rehearsal/fill";
import { database } from "@/lib/server/runtime";
import { isFull } from "@/lib/server/sessions/admission";
import { countSessions } from "@/lib/server/sessions/monitor";
import { bakingProgress } from "@/lib/server/studies/describe";
import { findExample } from "@/lib/server/studies/example";
import { pluginNotes } from "@/lib/server/studies/plugins";
import { poolingWarnings } from "@/lib/server/studies/pooling-warning";
import { draftOf, type Study } from "@/lib/server/studies/study";
import { studySummary } from "@/lib/server/studies/summary";
import { frozenVersionNumbered, listVersions } from "@/lib/server/studies/versions";

function whoJoins({ openVersion, stage, recruitment }: Study, full: boolean): string {
  if (full)
    return `The study is full, with its target of ${recruitment.targetSessions}. Nobody new can join until a place comes free or you raise the target under Recruit.`;
  const who = recruitment.invitationOnly ? "Only someone with a single-use link" : "Anyone with the link";
  const counts = stage === "live" ? "" : " Their ratings never enter the live results.";
  return `${who} joins version ${openVersion} as a ${stage} session.${counts}`;
}

function explain(study: Study, full: boolean): string {
  const { archivedAt, status, nextVersion, recruitment } = study;
  if (archivedAt) return "This study is archived. Restore it under Settings to open it again.";
  if (nextVersion !== null) {
    const meanwhile = status === "open" ? ` Until then: ${whoJoins(study, full)}` : "";
    return `The clips are being made. You can leave this page: version ${nextVersion} opens when they are done.${meanwhile}`;
  }
  if (status === "draft") return "Nobody can take this study yet.";
  if (status === "open") return whoJoins(study, full);
  const target = ` The target of ${recruitment.targetSessions} is met or under way, so raise it under Recruit before you open live again.`;
  return `Nobody new can join. Anyone who had begun can still finish.${full ? target : ""}`;
}

const MOST_FAMILIES_NAMED = 10;

function familiesIn({ conditions }: Protocol): string {
  const names = [...new Set(conditions.flatMap(({ family }) => family ?? []))];
  const more = names.length > MOST_FAMILIES_NAMED ? ` and ${names.length - MOST_FAMILIES_NAMED} more` : "";
  return names.slice(0, MOST_FAMILIES_NAMED).join(" · ") + more || "None";
}

export default async function OverviewPage({ params }: StudyPageProps): Promise<ReactNode> {
  const { study, role } = await requireStudy((await params).id, "viewer");
  const example = exampleKindOf(study);
  if (example) {
    const { sessions, progress } = await fillStatus(study);
    const drivingId = await findExample(await requireResearcher(), "driving");
    return (
      <ExampleOverview
        id={study.id}
        kind={example}
        drivingId={drivingId}
        canEdit={role === "editor"}
        isFinished={sessions > 0 && !progress}
      />
    );
  }
  const summary = studySummary(study, await headers());
  const { id, status, stage, version, joinUrl, recruitment, openingError } = summary;
  const [protocol, versions, baking] = await Promise.all([draftOf(study), listVersions(id), bakingProgress(study)]);
  const opened = version === null ? null : (await frozenVersionNumbered(id, version)).protocol;
  const edited = opened !== null && factsOf(opened).hash !== factsOf(protocol).hash;
  const gaps = translationGaps(protocol);
  const openGaps = edited && study.status === "open" ? translationGaps(opened) : [];
  const full = stage !== null && (await isFull(database(), study, stage));
  const notes = baking ? [] : await pluginNotes(study, protocol);
  const pageLink = (page: string, label: string): ReactNode => (
    <Link href={page} prefetch={false} className={buttonClass()}>
      {label}
    </Link>
  );
  const isEmpty = protocol.conditions.length === 0;
  const checks = protocol.conditions.filter(isAttentionCheck).length;
  const base = `/admin/studies/${id}`;
  const counts = await countSessions(id, stage ?? "pilot");
  const hasFinishedPilot = (stage === "pilot" ? counts : await countSessions(id, "pilot")).finished > 0;
  const faults = faultsBeforeLive({ path: base, draft: protocol, recruitment, joinUrl, hasFinishedPilot });
  const canAct = role === "editor" && !summary.archived;
  const step = !canAct
    ? null
    : nextStep({
        path: base,
        joinUrl,
        status,
        stage,
        isEmpty,
        isEdited: edited,
        isFull: full,
        invitationOnly: recruitment.invitationOnly,
        hasFinishedPilot,
        hasFaults: faults.length > 0,
        sessions: counts,
      });
  return (
    <>
      {baking && <AutoRefresh seconds={1} />}
      <Card title="Status" description={explain(study, full)}>
        {openingError && <Notice tone="error">The study could not be opened. {openingError}</Notice>}
        {edited && !baking && (
          <Notice tone="warning">
            The design has been edited since version {version}. Saving does not give the edits to participants.
          </Notice>
        )}
        {notes.map((note) => (
          <Notice key={note} tone="warning">
            {note}
          </Notice>
        ))}
        {baking && (
          <div className="space-y-1">
            <ProgressBar label="Making the clips" {...baking} />
            <p className="text-muted text-xs">{`${baking.done} of ${counted(baking.total, "clip")}. ${describeQueuePlace(baking)}`}</p>
          </div>
        )}
        {study.status === "open" && !recruitment.invitationOnly && (
          <CopyField label="Link for participants" value={recruitmentLink(joinUrl, recruitment)} />
        )}
        {gaps.length > 0 && (
          <Notice tone="warning">
            {edited && "The edited design is not fully translated. "}
            {gaps.join(" ")} Translations are under Words, in the design.
          </Notice>
        )}
        {openGaps.length > 0 && (
          <Notice tone="warning">
            Version {version}, which is open, is not fully translated. {openGaps.join(" ")}
          </Notice>
        )}
        {step ? <NextStep step={step} /> : isEmpty && <Notice>{NO_CONDITIONS}</Notice>}
        {canAct && !(isEmpty && status === "draft") && (
          <StudyControls
            {...{ id, status, stage, edited, version, faults }}
            preregisteredHash={protocol.preregistration && factsOf(protocol).hash}
            suggested={step?.button}
            revision={study.revision}
            isOpen={study.status === "open"}
            warnings={await poolingWarnings(study, protocol, edited)}
          />
        )}
      </Card>
      {canAct && !isEmpty && stage !== "live" && <BeforeLiveCard faults={faults} />}
      {stage && (
        <Card
          title={`${STAGE_LABELS[stage]} sessions`}
          actions={
            <>
              {pageLink(`${base}/sessions`, "Monitor sessions")}
              {pageLink(`${base}/results`, "See the results")}
            </>
          }
        >
          <SessionCountsView counts={counts} />
        </Card>
      )}
      <Card
        title="Design"
        actions={
          <>
            {!isEmpty && pageLink(`/preview/${id}`, "Preview as a participant")}
            {pageLink(`${base}/design`, role === "editor" ? "Edit the design" : "See the design")}
          </>
        }
      >
        <Facts
          facts={{
            Conditions: `${protocol.conditions.length}${checks > 0 ? `, including ${counted(checks, "attention check")}` : ""}`,
            Families: familiesIn(protocol),
            "Trials a session": factsOf(protocol).trialCount,
            "Expected duration": `${factsOf(protocol).minutes} min`,
            ...(protocol.plugins && {
              "Plug-ins": protocol.plugins.map(({ kind, hash }) => `${kind} (${hash.slice(0, 8)})`).join(", "),
            }),
            ...(protocol.languages && { Languages: protocol.languages.map((tag) => languageName(tag)).join(", ") }),
            Scales: protocol.scales.map(({ name }) => name).join(", "),
          }}
        />
      </Card>
      {versions.length > 0 && (
        <Card
          title="Versions"
          description="Opening freezes the design under a hash. Each session keeps the version that it began on."
          actions={
            version !== null && (
              <SaveStimuli
                studyId={id}
                slug={study.slug}
                versions={versions.map(({ number }) => number)}
                current={version}
              />
            )
          }
        >
          <Table
            stacks
            caption="Versions"
            rows={versions}
            rowKey={({ number }) => number}
            columns={[
              {
                header: "Version",
                cell: ({ number }) => (
                  <>
                    {number} {number === version && <Badge tone="info">current</Badge>}
                  </>
                ),
              },
              { header: "Frozen", cell: ({ createdAt }) => <LocalTime at={createdAt} /> },
              { header: "SHA-256", wraps: true, cell: ({ hash }) => <code className="text-xs">{hash}</code> },
            ]}
          />
        </Card>
      )}
    </>
  );
}
