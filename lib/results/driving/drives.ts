import { OUTCOMES, type OutcomeKey } from "@/lib/replication/driving/outcomes";
import { type CompactPage, type SessionFacts, Trial } from "../compact";
import { isTest } from "../subject";
import { type PackedDrive, unpackDrives } from "./packed";

export type Drive = PackedDrive & { trial: Trial };

/** The driven test trials of these sessions. */
export function drivesOn(pages: readonly CompactPage[], counts: (session: SessionFacts) => boolean): Drive[] {
  return pages
    .flatMap((page) => unpackDrives(page.drives).map((drive) => ({ ...drive, trial: new Trial(page, drive.place) })))
    .filter(({ trial }) => isTest(trial.subject) && counts(trial.session));
}

/** Of those that have it. */
export function valuesOf(drives: readonly Drive[], key: OutcomeKey): { trial: Trial; value: number }[] {
  const at = OUTCOMES.findIndex((outcome) => outcome.key === key);
  return drives.flatMap(({ trial, outcomes }) => {
    const value = outcomes[at] ?? Number.NaN;
    return Number.isNaN(value) ? [] : { trial, value };
  });
}
