"use client";

import { createContext, use } from "react";
import { stageBadge } from "@/lib/results/marked-table";

/** The stage of the ratings shown. Unless it is live, each figure, table and saved file inside says which. */
export const ShownStage = createContext<string | null>(null);

/** Says whose ratings these are, where they are not everybody's. */
export const Filtered = createContext<string | null>(null);

export function useNotices(): string[] {
  return [stageBadge(use(ShownStage)), use(Filtered)].filter((notice) => notice !== null);
}
