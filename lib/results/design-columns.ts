import { groupBy, itemAt } from "@/lib/arrays";
import { levelsOf, listFactors } from "@/lib/design/factors";
import { subjectOf } from "@/lib/protocol/trial";
import { GROUP_COLUMN, groupNames, groupOf } from "./assigned-groups";
import { anyOf } from "./describe-settings";
import type { WrittenColumn } from "./export-lines";
import { LANGUAGE_COLUMN, languageOf, languagesOf } from "./languages";
import { type TrialRecord, versionOf } from "./records";
import type { StoredSession, StoredVersion } from "./stored";

type Described<Row> = WrittenColumn<Row> & { name: string; description: string };

const MOST_VALUES_LISTED = 12;

/** For a study that has groups. */
export function groupColumns(versions: readonly StoredVersion[]): Described<StoredSession>[] {
  const names = groupNames(versions);
  if (names.length === 0) return [];
  const description = `The group to which the participant was assigned at random: ${anyOf(names)}.`;
  return [{ name: GROUP_COLUMN, description, cell: (session) => groupOf(versionOf(versions, session), session) }];
}

/** For a study that offers languages, or whose versions differ in theirs. */
export function languageColumns(versions: readonly StoredVersion[]): Described<StoredSession>[] {
  const tags = languagesOf(versions);
  if (tags.length < 2 && versions.every(({ protocol }) => !protocol.languages)) return [];
  const description = `The language in which the participant took the study: ${anyOf(tags)}.`;
  return [{ name: LANGUAGE_COLUMN, description, cell: (session) => languageOf(versionOf(versions, session), session) }];
}

function factorColumns(versions: readonly StoredVersion[]): Described<TrialRecord>[] {
  const all = versions.flatMap(({ number, protocol }) =>
    listFactors(protocol).map((factor) => ({ ...factor, number })),
  );
  return [...groupBy(all, ({ name }) => name)].map(([name, uses]) => {
    const { path } = itemAt(uses, uses.length - 1);
    const levels = levelsOf({ values: uses.flatMap(({ values }) => values) }).map(String);
    const listed = levels.length <= MOST_VALUES_LISTED ? `: ${anyOf(levels)}` : "";
    const values = new Map(uses.map((use) => [use.number, use.values]));
    return {
      name,
      description: `A factor of the stimulus${path ? ` (the setting ${path})` : ""}${listed}.`,
      cell: ({ version, planned }) => values.get(version.number)?.[subjectOf(planned).condition ?? -1],
      sharedBy: ({ clip }) => clip,
    };
  });
}

/** The columns of ratings.csv that say where a trial stands in the design. */
export function designColumns(versions: readonly StoredVersion[]): Described<TrialRecord>[] {
  const ofSession = [...groupColumns(versions), ...languageColumns(versions)].map(
    ({ cell, ...named }): Described<TrialRecord> => ({
      ...named,
      cell: ({ session }) => cell(session),
      sharedBy: ({ session }) => session,
    }),
  );
  const block: Described<TrialRecord> = {
    name: "blockPosition",
    description: "The position of the trial's block in the session, from 1.",
    cell: ({ session, trial }) =>
      session.plan.findLast((planned, index) => index <= trial.index && planned.block)?.block?.number,
  };
  return [
    ...ofSession,
    ...factorColumns(versions),
    ...(versions.some(({ protocol }) => protocol.blocks) ? [block] : []),
  ];
}
