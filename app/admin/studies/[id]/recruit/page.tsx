import { headers } from "next/headers";
import Link from "next/link";
import type { ReactNode } from "react";
import { InvitationsForm } from "@/components/admin/invitations-form";
import { QrCode } from "@/components/admin/qr-code";
import { RecruitmentForm } from "@/components/admin/recruitment-form";
import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CopyField } from "@/components/ui/copy-field";
import { Facts } from "@/components/ui/facts";
import { Notice } from "@/components/ui/notice";
import { apiUrl } from "@/lib/browser/api";
import { reachOf } from "@/lib/design/readiness";
import { canScreenOut } from "@/lib/methods/plan";
import { LANGUAGE_PARAMETERS, languageName } from "@/lib/protocol/languages/tags";
import type { Recruitment } from "@/lib/protocol/recruitment";
import { recruitmentLink, SERVICE_NAMES } from "@/lib/protocol/recruitment";
import { requireStudy } from "@/lib/server/accounts/page-access";
import type { StudyPageProps } from "@/lib/server/http/page-query";
import { database } from "@/lib/server/runtime";
import { isFull } from "@/lib/server/sessions/admission";
import { countInvitations } from "@/lib/server/studies/invitations";
import type { Study } from "@/lib/server/studies/study";
import { draftOf } from "@/lib/server/studies/study";
import { studySummary } from "@/lib/server/studies/summary";
import { frozenVersionNumbered } from "@/lib/server/studies/versions";

const LINK_ADVICE: Record<Recruitment["service"], string> = {
  none: "Send it to the people who are to take part.",
  prolific: "Paste it as the study's URL on Prolific, and choose to record ids with URL parameters.",
  sona: "Paste it as the Study URL in SONA, which fills in the survey code.",
  other: "Replace {id} with the placeholder that your service fills in with each participant's id.",
};

async function mayScreenOut(study: Study): Promise<boolean> {
  const { id, openVersion } = study;
  if (canScreenOut(await draftOf(study))) return true;
  return openVersion !== null && canScreenOut((await frozenVersionNumbered(id, openVersion)).protocol);
}

export default async function RecruitPage({ params }: StudyPageProps): Promise<ReactNode> {
  const { study, role } = await requireStudy((await params).id, "viewer");
  const { id, status, stage, recruitment } = study;
  const { joinUrl } = studySummary(study, await headers());
  const { made, used, tried } = await countInvitations(id);
  const full = status === "open" && stage !== null && (await isFull(database(), study, stage));
  const usage = [
    made > 0 && `${used} of ${made} have been used.`,
    tried > 0 &&
      `Of those, ${tried} only in a pilot, which leaves ${tried === 1 ? "it" : "them"} good for the live study.`,
  ];
  const link = recruitmentLink(joinUrl, recruitment);
  const languages =
    study.openVersion === null ? [] : ((await frozenVersionNumbered(id, study.openVersion)).protocol.languages ?? []);
  const labUrl = `${joinUrl}?lab=1`;
  return (
    <>
      {(status !== "open" || stage !== "live") && (
        <Notice tone="warning">
          {status === "open" ? `These links lead to the ${stage} stage for now.` : "These links admit nobody for now."}{" "}
          Before you recruit, open the study live on its{" "}
          <Link href={`/admin/studies/${id}`} className="link">
            Overview
          </Link>{" "}
          page.
        </Notice>
      )}
      {full && (
        <Notice tone="warning">
          The study is full. These links admit nobody new until a place comes free or the target is raised.
        </Notice>
      )}
      {reachOf(joinUrl) === "computer" && (
        <Notice>
          These links work on this computer only. For a lab network, start Ghostlap with <code>--host 0.0.0.0</code> and
          open this page at the computer's network address. For the internet, set <code>PUBLIC_URL</code>.
        </Notice>
      )}
      <Card
        title="The study's link"
        description={
          recruitment.invitationOnly
            ? "It admits nobody by itself: send single-use links."
            : LINK_ADVICE[recruitment.service]
        }
      >
        <CopyField label="Link for participants" value={link} />
        {languages.length > 1 && (
          <details className="space-y-3">
            <summary className="text-sm">Links that propose a language, in place of the browser's</summary>
            {languages.map((tag) => (
              <div key={tag} className="grid items-center gap-x-3 sm:grid-cols-[9rem_1fr]">
                <span className="text-sm">{languageName(tag)}</span>
                <CopyField
                  label={`Link in ${languageName(tag)}`}
                  value={`${link}${link.includes("?") ? "&" : "?"}${LANGUAGE_PARAMETERS.proposed}=${tag}`}
                />
              </div>
            ))}
          </details>
        )}
      </Card>
      <div className="grid items-start gap-5 lg:grid-cols-[3fr_2fr]">
        <Card
          title="Recruitment"
          description={
            role === "viewer" && "Only editors can change this, or see the completion code and the return addresses."
          }
        >
          {role === "editor" ? (
            <RecruitmentForm
              studyId={id}
              saved={recruitment}
              groups={(await draftOf(study)).groups?.length ?? 1}
              screens={await mayScreenOut(study)}
            />
          ) : (
            <Facts
              facts={{
                Service: SERVICE_NAMES[recruitment.service],
                "Target number of sessions": recruitment.targetSessions ?? "None",
                "Single-use links only": recruitment.invitationOnly ? "Yes" : "No",
              }}
            />
          )}
        </Card>
        <div className="min-w-0 space-y-5">
          <Card
            title="In the lab"
            description="For a shared computer or tablet. Each session ends with Next participant, who consents afresh."
          >
            {recruitment.invitationOnly ? (
              <p className="text-sm">
                There is no lab link while only single-use links admit. Open one for each person, with{" "}
                <code>&amp;lab=1</code> added to it.
              </p>
            ) : (
              <>
                <CopyField label="Lab link" value={labUrl} />
                <QrCode text={labUrl} />
              </>
            )}
          </Card>
          {role === "editor" && (
            <Card
              title="Single-use links"
              description={["Each admits one person, and brings them back to their own session.", ...usage]
                .filter(Boolean)
                .join(" ")}
              actions={
                made > 0 && (
                  <a href={apiUrl("GET /studies/{id}/invitations.csv", { params: { id } })} className={buttonClass()}>
                    Download all
                  </a>
                )
              }
            >
              <InvitationsForm studyId={id} />
            </Card>
          )}
        </div>
      </div>
    </>
  );
}
