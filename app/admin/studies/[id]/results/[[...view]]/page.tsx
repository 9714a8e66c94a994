import Link from "next/link";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { z } from "zod";
import type { ResultsPageProps, ViewName } from "@/components/results/study-page";
import { VIEWS } from "@/components/results/study-page";
import { StudyResultsPage } from "@/components/results/study-results";
import { Notice } from "@/components/ui/notice";
import { pageSchema } from "@/lib/api/paging";
import { resultsQuerySchema } from "@/lib/api/results";
import { isInputError, parseInput } from "@/lib/input-error";
import { plannedSettings } from "@/lib/results/analysis-plan/overview";
import { GROUP_COLUMN, groupNames } from "@/lib/results/assigned-groups";
import { SPLIT_BY_VERSION } from "@/lib/results/cohorts";
import { chooseScale } from "@/lib/results/lookup";
import type { RatingModelFile } from "@/lib/results/rating-model";
import { orNotFound, requireStudy } from "@/lib/server/accounts/page-access";
import { hasStaleSimulation } from "@/lib/server/rehearsal/fill";
import { readClipFeedback } from "@/lib/server/results/feedback";
import { ratingModelOf } from "@/lib/server/results/rating-model";
import { briefResultsOf, resultsOf, writeMethods } from "@/lib/server/results/results";
import { type Snapshot, takeSnapshot } from "@/lib/server/results/snapshot";
import { testsOf } from "@/lib/server/results/tests";
import { runtime } from "@/lib/server/runtime";
import type { StudyAccess } from "@/lib/server/studies/access";
import { readAnalysisLog } from "@/lib/server/studies/analysis-plan";
import { usualStage } from "@/lib/server/studies/example";
import { listVersions } from "@/lib/server/studies/versions";

interface Address {
  params: Promise<{ id: string; view?: string[] }>;
  searchParams: Promise<object>;
}

const querySchema = resultsQuerySchema.extend({
  scale: z.string().optional(),
  variable: z.string().optional(),
  clip: z.string().optional(),
  target: z.coerce.number().optional(),
  page: pageSchema,
});

async function modelOrProblem(fitting: Promise<RatingModelFile>): Promise<ResultsPageProps["ratingModel"]> {
  try {
    return { model: await fitting };
  } catch (error) {
    if (!isInputError(error)) throw error;
    return { problem: error.message };
  }
}

/** The assigned groups, or else the first question, or else the versions. */
async function firstSplit(snapshot: Snapshot): Promise<string> {
  if (groupNames(snapshot.versions).length > 0) return GROUP_COLUMN;
  return (await briefResultsOf(snapshot)).overview.questions[0]?.column ?? SPLIT_BY_VERSION;
}

async function load({ study, role }: StudyAccess, view: ViewName, search: object): Promise<ResultsPageProps> {
  const query = parseInput(querySchema, { stage: usualStage(study), ...search });
  const snapshot = await takeSnapshot(study.id, view === "plan" ? { stage: query.stage } : query);
  const split = query.split ?? (view === "groups" ? await firstSplit(snapshot) : undefined);
  const publishes = view === "publish";
  // What is planned or published is never filtered, and only one view needs the split that every address keeps.
  const options = publishes || view === "plan" ? {} : { ...query, split: view === "groups" ? split : undefined };
  const { analysis, analysisRevision, versions } = snapshot;
  // An adaptive study's answer lists its people's tracks.
  const showsPeople = publishes || view === "raters" || versions.some(({ protocol }) => protocol.adaptive);
  const whole = showsPeople || view === "feedback" ? await resultsOf(snapshot, options) : null;
  const held = whole ?? (await briefResultsOf(snapshot, options));
  const raters =
    whole && showsPeople ? await runtime().compute("ratersPage", { json: whole.json, page: query.page }) : null;
  const results = raters?.results ?? held.overview;
  const feedback = view === "feedback" ? await readClipFeedback(snapshot, held, query.clip) : null;
  // The plan can change which versions are analysed, and with them the scales.
  const scale = chooseScale(
    results,
    view === "plan" && !results.scaleDefinitions.some(({ id }) => id === query.scale) ? undefined : query.scale,
  );
  return {
    studyId: study.id,
    canEdit: role === "editor",
    view,
    results,
    raterPaging: raters?.paging ?? null,
    scale,
    version: query.version,
    versionNumbers: (await listVersions(study.id)).map(({ number }) => number),
    split,
    people: { question: query.question, answer: query.answer },
    target: query.target,
    isStale: query.stage === "simulated" && (await hasStaleSimulation(study)),
    plan:
      view === "plan" && versions.length > 0
        ? { analysis, analysisRevision, ...plannedSettings(snapshot), log: await readAnalysisLog(study.id) }
        : null,
    testing:
      view === "tests" && results.sessions.analysed > 0
        ? { tests: await testsOf(snapshot, held), analysisRevision, variable: query.variable }
        : null,
    clips: feedback?.clips ?? [],
    clip: feedback?.clip ?? null,
    ratingModel: view === "model" ? await modelOrProblem(ratingModelOf(snapshot, held, scale, study.title)) : null,
    publishing:
      publishes && results.sessions.started > 0
        ? {
            slug: study.slug,
            methods: await writeMethods(snapshot, results, await testsOf(snapshot, held)),
            mayExportIds: role === "editor",
          }
        : null,
  };
}

export default async function ResultsPage({ params, searchParams }: Address): Promise<ReactNode> {
  const { id, view: path = ["answer"] } = await params;
  const access = await requireStudy(id, "viewer");
  const view = (Object.keys(VIEWS) as ViewName[]).find((name) => name === path.join("/")) ?? notFound();
  try {
    return <StudyResultsPage {...(await orNotFound(load(access, view, await searchParams)))} />;
  } catch (error) {
    if (!isInputError(error)) throw error;
    return (
      <Notice tone="error">
        This address does not fit the study ({error.message}).{" "}
        <Link className="link" href={`/admin/studies/${access.study.id}/results`}>
          See its results
        </Link>
      </Notice>
    );
  }
}
