import { gunzipSync } from "node:zlib";
import type { Run } from "@/lib/replication/run";
import { compactSessions, trialsOn } from "@/lib/results/compact";
import { safeCounts } from "@/lib/results/disclosure";
import { summariseDrives } from "@/lib/results/drive";
import { ruleExclusions } from "@/lib/results/exclusions";
import { type ClipFeedback, feedbackOnClip } from "@/lib/results/feedback";
import { pageOfRaters, type RatersPage, withRaters } from "@/lib/results/raters-page";
import { type SessionPage, sessionsAndChangesOn } from "@/lib/results/session-page";
import type { StoredVersion } from "@/lib/results/stored";
import { flaggedRaters, type ResultsInput, studyResults } from "@/lib/results/study-results";
import type { DriveFacts, StudyResults } from "@/lib/results/types";
import { type PackedPage, packPage, unpackPage } from "./packed-page";
import { inSharedMemory } from "./shared-json";

export interface BriefResults {
  /** Without any rater's own figures or flags. */
  overview: StudyResults;
  /** Why the rules leave people out, by participant. */
  byRule: ReadonlyMap<string, string>;
}

/** What grows with the number of participants stays as bytes, which the requests' thread only passes on. */
export interface HeldResults extends BriefResults {
  /** The whole `StudyResults`. */
  json: Uint8Array;
}

type Packed<Input> = Omit<Input, "pages"> & { pages: PackedPage[] };

function inBrief(results: StudyResults): BriefResults {
  return { overview: withRaters(results, new Set()), byRule: ruleExclusions(results.screening.flagged) };
}

export function analyseStudyBriefly(input: Packed<ResultsInput>): BriefResults {
  return inBrief(studyResults({ ...input, pages: input.pages.map(unpackPage), isBrief: true }));
}

export function analyseStudy(input: Packed<ResultsInput> & { hidesRareAnswers?: boolean }): HeldResults {
  const results = studyResults({ ...input, pages: input.pages.map(unpackPage) });
  const shown = input.hidesRareAnswers ? { ...results, questions: safeCounts(results.questions) } : results;
  return { ...inBrief(results), json: inSharedMemory(Buffer.from(JSON.stringify(shown))) };
}

export function screenStudy(input: Packed<Pick<ResultsInput, "stage" | "versions">>): HeldResults["byRule"] {
  return ruleExclusions(flaggedRaters({ ...input, pages: input.pages.map(unpackPage) }));
}

export function parseResults(json: Uint8Array): StudyResults {
  return JSON.parse(new TextDecoder().decode(json));
}

export function ratersPage({ json, page }: { json: Uint8Array; page: number }): RatersPage {
  return pageOfRaters(parseResults(json), page);
}

export function unpackRun(stored: Uint8Array): Run {
  return JSON.parse(gunzipSync(stored).toString());
}

export function compactPage({ versions, page }: { versions: StoredVersion[]; page: SessionPage }): PackedPage {
  const { sessions, changes } = sessionsAndChangesOn(page);
  return packPage(compactSessions(versions, sessions, changes));
}

export function driveSummary(runs: Uint8Array[]): DriveFacts {
  return summariseDrives(runs.map(unpackRun));
}

interface FeedbackRequest {
  pages: PackedPage[];
  stimulus: string;
  clip: string;
  run: Uint8Array;
  seconds: number;
  byRule: ReadonlyMap<string, unknown>;
  filter: StudyResults["filter"];
}

export function clipFeedback({ pages, stimulus, clip, run, seconds, byRule, filter }: FeedbackRequest): ClipFeedback {
  const showings = trialsOn(pages.map(unpackPage), {
    subject: (subject) => subject.stimulus === stimulus && subject.clip === clip,
    session: ({ excluded, participant, answers }) =>
      !excluded && !byRule.has(participant) && (!filter || answers[filter.question] === filter.answer),
  });
  return feedbackOnClip([...showings], run.length > 0 ? unpackRun(run) : null, seconds);
}
