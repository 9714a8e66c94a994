"use client";

import { createContext } from "react";
import { stageMark } from "@/lib/results/marked-table";

/** The stage of the ratings shown. Unless it is live, each figure, table and saved file inside says which. */
export const ShownStage = createContext<string | null>(null);

/** Says whose ratings these are, where they are not everybody's. */
export const Filtered = createContext<string | null>(null);

export function stageBadge(stage: string | null): string | null {
  return stageMark(stage) && (stage === "pilot" ? "Pilot ratings" : "Simulated ratings");
}

export function fileStem(name: string, stage: string | null): string {
  const stem = name.replace(/[^\p{L}\p{N}.]+/gu, "-").replace(/^[-.]+|[-.]+$/g, "");
  return stageMark(stage) ? `${stage}-${stem}` : stem;
}
