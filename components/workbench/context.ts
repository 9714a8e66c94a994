"use client";

import { createContext, use } from "react";
import type { FaultyFields } from "@/components/forms/faulty-fields";
import type { Timeline } from "@/lib/browser/playback-timeline";
import type { Task } from "@/lib/browser/simulation-hooks";
import type { SearchRequest } from "@/lib/browser/simulation-tasks";
import type { SearchResult } from "@/lib/replication/search/search";
import type { SweepResult } from "@/lib/replication/sweep";
import type { Sweep } from "@/lib/replication/sweep-plan";
import type { Bench } from "./bench";

export interface EditableStudy {
  id: string;
  title: string;
}

/** What the workbench's pages share, so that a sweep outlives a look at one of its points. */
export interface Workbench {
  bench: Bench;
  setBench: (bench: Bench) => void;
  typed: FaultyFields;
  /** Whether a field holds text that has not been applied. Nothing is run, shared or added until it is mended. */
  hasFaults: boolean;
  studies: EditableStudy[];
  timeline: Timeline;
  sweeping: Task<Sweep, SweepResult>;
  searching: Task<SearchRequest, SearchResult>;
}

export const WorkbenchContext = createContext<Workbench | null>(null);

export function useWorkbench(): Workbench {
  const workbench = use(WorkbenchContext);
  if (!workbench) throw new Error("This belongs inside <WorkbenchFrame>.");
  return workbench;
}
